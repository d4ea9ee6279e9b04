"""Making a tournament."""

from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Annotated

from fastapi import Form
from pydantic import BaseModel, Field
from starlette.responses import Response

from app.groups.tournaments.model.results import Format
from app.groups.tournaments.plans import DEFAULT_MINUTES, MINUTES, STAGES, Plan
from app.rules import MAX_ROUNDS, Setup, phrase
from app.system import new_id
from app.web.http import answers, forms
from app.web.http.routing import Router
from app.web.http.visit import Visitor
from app.web.pages.groups.room import leaders_view
from app.web.pages.match_options import CLOCK_PRESETS, DAYS_PRESETS

router = Router(prefix="/g/{group_id}/tournaments", include_in_schema=False)

_PLAYS = "plays-"
"""Each player's box has a name of its own, so that a refused form keeps them all."""
_MINUTES_OFFERED = (10, 15, 20, 30, 45, 60, 90, 24 * 60, 3 * 24 * 60, 7 * 24 * 60, 14 * 24 * 60)


class TournamentForm(BaseModel):
    once: str = ""
    title: str = ""
    format: Format = Format.SWISS
    stages: int = Field(default=0, ge=0, le=STAGES[-1])
    minutes: int = Field(default=DEFAULT_MINUTES, ge=MINUTES[0], le=MINUTES[-1])
    clock: str = ""
    rounds: int = Field(default=2, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.MIRROR
    takebacks: bool = False
    beginner_help: bool = False

    def plan(self) -> Plan:
        """Over days, nobody waits for a leader to start each stage."""
        days = DAYS_PRESETS.get(self.clock)
        return Plan(
            name=self.title,
            format=self.format,
            stages=self.stages or None if self.format is Format.SWISS else None,
            minutes=self.minutes if self.format is Format.ARENA else None,
            automatic=days is not None,
            rounds=self.rounds,
            setup=self.setup,
            clock=CLOCK_PRESETS.get(self.clock),
            days_per_move=days,
            takebacks=self.takebacks,
            beginner_help=self.beginner_help,
        )


@router.get("")
async def ask(visit: Visitor, group_id: str) -> Response:
    view = await leaders_view(visit, group_id)
    group, title = view.room.group, phrase("Tournament of %(date)s", date=visit.renderer.day(visit.today))
    defaults = {
        "once": new_id(),
        "title": _unused(visit.renderer.say(title), {each.name for each in view.room.tournaments}),
        "takebacks": group.takebacks,
        "beginner_help": group.beginner_help,
    }
    ticked = {each.id for each in view.room.inside if each.role == "member" and not group.public}
    return answers.page(
        visit,
        "tournaments/new.html",
        view=view,
        form=forms.refilled(TournamentForm, visit.typed or defaults),
        ticked=set(_players_in(visit.typed)) if visit.typed else ticked,
        most_stages=STAGES[-1],
        minutes_offered=_MINUTES_OFFERED,
        clock_presets=CLOCK_PRESETS,
        days_presets=DAYS_PRESETS,
    )


@router.post("")
async def create(visit: Visitor, group_id: str, form: Annotated[TournamentForm, Form()]) -> Response:
    leader, players = visit.acting_in_a_group(), _players_in(await visit.sent())
    return answers.redirect(
        visit, f"/t/{await visit.uses.tournaments.create(group_id, leader, form.plan(), players, form.once)}"
    )


def _unused(title: str, taken: Collection[str]) -> str:
    return next(each for each in chain([title], (f"{title} ({number})" for number in count(2))) if each not in taken)


def _players_in(fields: Mapping[str, str]) -> list[str]:
    return [name.removeprefix(_PLAYS) for name in fields if name.startswith(_PLAYS)]
