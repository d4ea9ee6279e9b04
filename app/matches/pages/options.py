"""The options of a new match, as the home page's forms hold them, and remembering the last that were chosen."""

from typing import Any, Literal
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, Field
from starlette.responses import Response

from app.engine import LEVELS
from app.engine.levels import LADDER, Level
from app.matches.model.terms import CLOCK_INCREMENTS, CLOCK_SECONDS, DEFAULT_LEVEL, Opponent, TimeControl, Wishes
from app.rules import MAX_ROUNDS, Malformed, Setup, phrase
from app.web import answers, cookies, forms
from app.web.client import Client

CLOCK_PRESETS = {"60+2": TimeControl(60, 2), "180+2": TimeControl(180, 2), "300+5": TimeControl(300, 5)}
DAYS_PRESETS = {f"{days}d": days for days in (1, 2, 3, 5, 7, 14)}
_FOLDED_AWAY = ("rounds", "setup", "starter", "clock", "help")
_REMEMBERED = {*_FOLDED_AWAY, "level", "rival", "minutes", "increment"}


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
    rounds: int = Field(default=4, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.SETTER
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

    def wishes(self) -> Wishes:
        return Wishes(
            name=self.name,
            rounds=self.rounds,
            setup=self.setup,
            opponent=self.opponent,
            opponent_name=self.opponent_name,
            level=None if self.rival else self.level,
            rival=self.rival,
            starter=self.starter or None,
            clock=self._custom_clock() if self.clock == "custom" else CLOCK_PRESETS.get(self.clock),
            days_per_move=DAYS_PRESETS.get(self.clock),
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
        client.cookies.set(cookies.CHOICES, urlencode({"of": client.visitor.own_id, **choices}))


def form_page(client: Client, template: str, defaults: dict[str, str], **context: Any) -> Response:
    """A page whose form has these options."""
    return answers.page(
        client,
        template,
        form=forms.refilled(NewMatchForm, defaults | last_choices(client) | dict(client.typed)),
        rivals=LADDER,
        clock_presets=CLOCK_PRESETS,
        days_presets=DAYS_PRESETS,
        most_rounds=MAX_ROUNDS,
        **context,
    )
