"""The home page, and starting a match from it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel, Field
from starlette.responses import Response

from app.engine import LEVELS
from app.matches.model.terms import CLOCK_INCREMENTS, CLOCK_SECONDS, DEFAULT_LEVEL, Opponent, TimeControl, Wishes
from app.rules import MAX_ROUNDS, Illegal, Malformed, Phrase, Setup, phrase
from app.web.http import answers, limits
from app.web.http.visit import Visit, Visitor
from app.web.views.showcase import showcase

router = APIRouter(include_in_schema=False)

CLOCK_PRESETS = {"60+2": TimeControl(60, 2), "180+2": TimeControl(180, 2), "300+5": TimeControl(300, 5)}
_OPEN_MATCHES = 6
_FORM_PAGES = {Opponent.LOCAL: "one_device.html"}


class NewMatchForm(BaseModel):
    """The numbers that people type stay text, so that a mistake can be shown back to them."""

    name: str = ""
    opponent: Opponent = Opponent.FRIEND
    opponent_name: str = ""
    rounds: int = Field(default=4, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.SETTER
    level: int = Field(default=DEFAULT_LEVEL, ge=min(LEVELS), le=max(LEVELS))
    starter: Literal["", "me", "opponent", "random"] = ""
    clock: str = ""
    minutes: str = "10"
    increment: str = "0"
    help: Literal["", "on", "off"] = ""

    def wishes(self) -> Wishes:
        clock = self._custom_clock() if self.clock == "custom" else CLOCK_PRESETS.get(self.clock)
        helped = self.help == "on" if self.help else None
        return Wishes(
            name=self.name,
            rounds=self.rounds,
            setup=self.setup,
            opponent=self.opponent,
            opponent_name=self.opponent_name,
            level=self.level,
            starter=self.starter or None,
            clock=clock,
            beginner_help=helped,
        )

    def _custom_clock(self) -> TimeControl:
        try:
            clock = TimeControl(round(float(self.minutes.replace(",", ".")) * 60), int(self.increment or 0))
        except (ValueError, OverflowError):
            clock = None
        if clock is None or clock.seconds not in CLOCK_SECONDS or clock.increment not in CLOCK_INCREMENTS:
            reason = phrase("A clock has from 5 seconds to 1,440 minutes, and adds up to 600 seconds a move.")
            raise Malformed("invalid_input", reason)
        return clock


@router.get("/")
async def home(visit: Visitor) -> Response:
    return await _form_page(visit, "home.html")


@router.get("/one-device")
async def one_device(visit: Visitor) -> Response:
    return await _form_page(visit, "one_device.html")


@router.post("/")
async def new_match(visit: Visitor, form: Annotated[NewMatchForm, Form()]) -> Response:
    visit.limit(limits.NEW_MATCHES)
    device = visit.device_or_newcomer()
    try:
        match = await visit.uses.seating.create(device, form.wishes(), visit.today)
    except (Malformed, Illegal) as refusal:
        template = _FORM_PAGES.get(form.opponent, "home.html")
        return await _form_page(visit, template, form, refusal.reason)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}")


async def _form_page(
    visit: Visit, template: str, form: NewMatchForm | None = None, note: Phrase | None = None
) -> Response:
    player = visit.player
    usual = await visit.uses.names.usual(player)
    return answers.page(
        visit,
        template,
        422 if note else 200,
        note,
        form=form or NewMatchForm(name=usual or ""),
        usual=usual,
        levels=LEVELS,
        clock_presets=CLOCK_PRESETS,
        most_rounds=MAX_ROUNDS,
        board=showcase(visit.renderer.say),
        open_matches=await visit.uses.history.open_matches(player, _OPEN_MATCHES) if player else [],
    )
