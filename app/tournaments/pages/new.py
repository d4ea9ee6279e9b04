"""Making a tournament."""

from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Annotated

from fastapi import Form
from pydantic import BaseModel, Field
from starlette.responses import Response

from app.core.system import new_id
from app.groups.dependencies import LedGroup
from app.matches.pages.options import CLOCK_PRESETS, DAYS_PRESETS
from app.players.visitor import CurrentPlayer
from app.rules import MAX_ROUNDS, Setup, phrase
from app.tournaments.pairing.results import Format
from app.tournaments.places import Boards
from app.tournaments.plans import DEFAULT_MINUTES, MINUTES, STAGES, Plan
from app.tournaments.tournaments import Tournaments
from app.web import answers, forms
from app.web.dependencies import CurrentClient, Use, limit
from app.web.limits import LONG_BODY_BYTES, SMALL_ACTIONS
from app.web.routing import page_router

router = page_router("/g/{group_id}/tournaments")

_PLAYS = "plays-"
"""Each player's box has a name of its own, so that a refused form keeps them all."""
_MINUTES_OFFERED = (10, 15, 20, 30, 45, 60, 90, 24 * 60, 3 * 24 * 60, 7 * 24 * 60, 14 * 24 * 60)


class TournamentForm(BaseModel):
    once: str = ""
    title: str = ""
    format: Format = Format.SWISS
    boards: Boards = Boards.OWN
    stages: int = Field(default=0, ge=0, le=STAGES[-1])
    minutes: int = Field(default=DEFAULT_MINUTES, ge=MINUTES[0], le=MINUTES[-1])
    clock: str = ""
    rounds: int = Field(default=2, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.MIRROR
    takebacks: bool = False
    beginner_help: bool = False

    def plan(self) -> Plan:
        """Over days, nobody waits for a leader to start each stage."""
        clock = "" if self.boards is Boards.WOODEN else self.clock
        days = DAYS_PRESETS.get(clock)
        return Plan(
            name=self.title,
            format=self.format,
            boards=self.boards,
            stages=self.stages or None if self.format is Format.SWISS else None,
            minutes=self.minutes if self.format is Format.ARENA else None,
            automatic=days is not None,
            rounds=self.rounds,
            setup=self.setup,
            clock=CLOCK_PRESETS.get(clock),
            days_per_move=days,
            takebacks=self.takebacks,
            beginner_help=self.beginner_help,
        )


@router.get("")
async def ask(client: CurrentClient, view: LedGroup, boards: Boards | None = None) -> Response:
    group, title = view.snapshot.group, phrase("Tournament of %(date)s", date=client.renderer.day(client.today))
    defaults = {
        "once": new_id(),
        "title": _unused(client.renderer.say(title), {each.name for each in view.snapshot.tournaments}),
        "boards": boards or (Boards.TABLES if view.snapshot.tablets.tables else Boards.OWN),
        "takebacks": group.takebacks,
        "beginner_help": group.beginner_help,
    }
    ticked = {each.id for each in view.snapshot.inside if each.role == "member" and not group.public}
    return answers.page(
        client,
        "tournaments/new.html",
        view=view,
        form=forms.refilled(TournamentForm, client.typed or defaults),
        ticked=set(_players_in(client.typed)) if client.typed else ticked,
        most_stages=STAGES[-1],
        minutes_offered=_MINUTES_OFFERED,
        clock_presets=CLOCK_PRESETS,
        days_presets=DAYS_PRESETS,
    )


@router.post("", max_body_size=LONG_BODY_BYTES, dependencies=[limit(SMALL_ACTIONS)])
async def create(
    client: CurrentClient,
    leader: CurrentPlayer,
    tournaments: Use[Tournaments],
    group_id: str,
    form: Annotated[TournamentForm, Form()],
) -> Response:
    players = _players_in(await client.sent())
    return answers.redirect(client, f"/t/{await tournaments.create(group_id, leader, form.plan(), players, form.once)}")


def _unused(title: str, taken: Collection[str]) -> str:
    return next(each for each in chain([title], (f"{title} ({number})" for number in count(2))) if each not in taken)


def _players_in(fields: Mapping[str, str]) -> list[str]:
    return [name.removeprefix(_PLAYS) for name in fields if name.startswith(_PLAYS)]
