"""The form that starts a match, its options, and remembering the last that were chosen."""

from dataclasses import replace
from typing import Annotated, Any, Literal
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, BeforeValidator, Field
from starlette.responses import Response

from app.engine import LEVELS
from app.engine.levels import LADDER, Level
from app.matches.model.terms import CLOCK_INCREMENTS, CLOCK_SECONDS, DEFAULT_LEVEL, MatchOptions, Opponent, TimeControl
from app.matches.newcomers import Newcomers
from app.players.names import Names
from app.players.pages.settings import ask_whose_name
from app.players.this_device import ThisDevice
from app.players.visitor import Visitor
from app.rules import MAX_ROUNDS, Malformed, Setup, phrase
from app.web import answers, cookies, forms
from app.web.client import Client

CLOCK_PRESETS = {"60+2": TimeControl(60, 2), "180+2": TimeControl(180, 2), "300+5": TimeControl(300, 5)}
DAYS_PRESETS = {f"{days}d": days for days in (1, 2, 3, 5, 7, 14)}
KINDS = {"quick": (2, Setup.MIRROR), "full": (4, Setup.SETTER)}
"""The rounds of each kind of match, and who lays its tiles."""
OVER_DAYS = 3
_BLANK_IS_NONE = BeforeValidator(lambda sent: None if sent == "" else sent)
_FOLDED_AWAY = ("rounds", "setup", "starter", "clock", "help")
_REMEMBERED = {*_FOLDED_AWAY, "kind", "level", "rival", "minutes", "increment"}


class NewMatchForm(BaseModel):
    """The numbers that people type stay text, so that a mistake can be shown back to them."""

    name: str = ""
    who: str = ""
    """The answer to "Someone new, or a new name?"."""
    opponent: Opponent = Opponent.FRIEND
    opponent_name: str = ""
    orange: str = ""
    pink: str = ""
    """On one device, the ids of the players on each side. Anything else is a guest."""
    kind: Literal["quick", "full"] = "full"
    rounds: Annotated[Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None, _BLANK_IS_NONE] = None
    setup: Annotated[Setup | None, _BLANK_IS_NONE] = None
    """Where these two are not chosen, the kind of match decides."""
    pace: Literal["now", "days"] = "now"
    level: int = Field(default=DEFAULT_LEVEL, ge=min(LEVELS), le=max(LEVELS))
    rival: Level | None = None
    starter: Literal["", "me", "opponent", "random"] = ""
    clock: str = ""
    minutes: str = "10"
    increment: str = "0"
    help: Literal["", "on", "off"] = ""

    @property
    def unusual(self) -> bool:
        """Whether any of "More options" is not its default. They are then shown, so that none applies unseen."""
        return any(getattr(self, name) != NewMatchForm.model_fields[name].default for name in _FOLDED_AWAY)

    @property
    def computer(self) -> Level:
        return self.rival or LEVELS[self.level]

    def wishes(self) -> MatchOptions:
        rounds, setup = KINDS[self.kind]
        if setup is Setup.MIRROR and self.rounds and self.rounds % 2:  # a board cannot then be played from both sides
            setup = Setup.RANDOM
        over_days = self.pace == "days" and MatchOptions(opponent=self.opponent).with_a_friend
        clock = f"{OVER_DAYS}d" if over_days and self.clock not in DAYS_PRESETS else self.clock
        return MatchOptions(
            name=self.name,
            rounds=self.rounds or rounds,
            setup=self.setup or setup,
            opponent=self.opponent,
            opponent_name=self.opponent_name,
            level=None if self.rival else self.level,
            rival=self.rival,
            starter=self.starter or None,
            clock=self._custom_clock() if clock == "custom" else CLOCK_PRESETS.get(clock),
            days_per_move=DAYS_PRESETS.get(clock),
            beginner_help=self.help == "on" if self.help else None,
        ).days_only_with_a_friend()

    def _custom_clock(self) -> TimeControl:
        try:
            clock = TimeControl(round(float(self.minutes.replace(",", ".")) * 60), int(self.increment or 0))
        except (ValueError, OverflowError):
            clock = None
        if clock is None or clock.seconds not in CLOCK_SECONDS or clock.increment not in CLOCK_INCREMENTS:
            reason = phrase("A clock has from 5 seconds to 1,440 minutes, and adds up to 600 seconds a move.")
            raise Malformed("invalid_input", reason)
        return clock


def last_choices(client: Client) -> dict[str, str]:
    """Those of the player who is here now, if they were the last to choose on this device."""
    choices = dict(parse_qsl(client.cookies.get(cookies.CHOICES) or ""))
    if choices.get("of") != client.visitor.own_id:
        return {}
    return {name: choices[name] for name in _REMEMBERED & set(choices)}


async def remember_choices(client: Client) -> None:
    """Only from a form that shows the options: the tutorial's first match is no choice."""
    sent = await client.sent()
    if "clock" in sent:
        choices = last_choices(client) | {name: sent[name][:20] for name in _REMEMBERED & set(sent)}
        if sent.get("suggested") and sent["suggested"] == sent.get("rival"):  # so that the suggestion can move on
            del choices["rival"]
        client.cookies.set(cookies.CHOICES, urlencode({"of": client.visitor.own_id, **choices}))


def _options(client: Client, defaults: dict[str, str]) -> dict[str, Any]:
    return {
        "form": forms.refilled(NewMatchForm, {"kind": "quick"} | defaults | last_choices(client) | dict(client.typed)),
        "rivals": LADDER,
        "clock_presets": CLOCK_PRESETS,
        "days_presets": DAYS_PRESETS,
        "most_rounds": MAX_ROUNDS,
    }


def form_page(client: Client, template: str, defaults: dict[str, str], **context: Any) -> Response:
    """A page whose form has these options."""
    return answers.page(client, template, **_options(client, defaults), **context)


class StartForm:
    """Draws and answers `matches/start.html`."""

    def __init__(self, newcomers: Newcomers, names: Names, this_device: ThisDevice) -> None:
        self._newcomers, self._names, self._this_device = newcomers, names, this_device

    async def context(self, visitor: Visitor, rival: Level | None = None) -> dict[str, Any]:
        """`rival` is the one to suggest, unless the player chose another last time."""
        player, suggested = visitor.player, rival or Level.CHICK
        usual = await self._names.usual(player)
        return _options(visitor.client, {"name": usual or "", "rival": suggested}) | {
            "usual": usual,
            "suggested": suggested,
            "has_played": not await self._newcomers.is_new(player),
        }

    async def start(self, visitor: Visitor, form: NewMatchForm) -> Response:
        wishes, device = form.wishes(), await self._this_device.device_for_name(visitor, form.name, form.who)
        if device is None:
            return await ask_whose_name(visitor.client)
        name = await self._this_device.take_name(visitor, device, form.name)
        match = await self._newcomers.create(device, replace(wishes, name=name), visitor.client.today)
        await self._this_device.carry_on_as(visitor, device)
        await remember_choices(visitor.client)
        return answers.redirect(visitor.client, f"/m/{match.id}")
