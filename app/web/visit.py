"""TODO: goes once every route names its dependencies."""

from contextlib import asynccontextmanager, nullcontext
from importlib import import_module
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.web import limits
from app.web.client import (
    KEPT,  # noqa: F401
    THEMES,  # noqa: F401
    Client,  # noqa: F401
)
from app.web.dependencies import spend

_USES = dict(
    each.split("=")
    for each in """states=matches.api.states.MatchStates exercise_page=training.pages.exercise.ExercisePage this_device=players.this_device.ThisDevice tokens=players.tokens.Tokens names=players.names.Names kept_forms=web.kept_forms.KeptForms
private_links=players.links.PrivateLinks profiles=players.profiles.Profiles keys=players.keys.Keys devices=players.devices.Devices
people=matches.challenges.people.People merging=admin.merging.Merging forgetting=admin.forgetting.Forgetting door=admin.site_access.SiteAccess
own_data=admin.own_data.OwnData blocking=admin.blocking.Blocking moderation=admin.moderation.Moderation renaming=admin.renaming.Renaming
seating=matches.seating.Seating actions=matches.actions.Actions seat_links=matches.seat_links.SeatLinks remarks=matches.remarks.Remarks
watching=matches.watching.Watching lags=matches.lags.Lags challenges=matches.challenges.challenges.Challenges inbox=inbox.inbox.Inbox
subscriptions=inbox.push.subscriptions.Subscriptions groups=groups.groups.Groups members=groups.members.Members pupils=groups.pupils.Pupils
rooms=groups.presence.GroupPresence lobby=groups.lobby.Lobby tournaments=tournaments.tournaments.Tournaments history=review.history.History
statistics=review.statistics.Statistics review=review.review.Review practice=review.practice.Practice puzzles=training.puzzles.Puzzles
training=training.training.Training runs=training.runs.Runs layings=review.laying.Layings ladder=training.ladder.Ladder
teaching=groups.homework.setting.Teaching import_export=review.import_export.ImportExport vitals=admin.health.Health""".split()
)


class UseCases:
    def __init__(self, services: Any) -> None:
        self._services = services

    def __getattr__(self, name: str) -> Any:
        module, kind = _USES[name].rsplit(".", 1)
        return self._services[getattr(import_module(f"app.{module}"), kind)]


class _Visit:
    """It stands in for both a `Client` and a `Visitor`."""

    def __init__(self, request: HTTPConnection | Client) -> None:
        self.__dict__["client"] = request if isinstance(request, Client) else Client.of(request)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.client if hasattr(self.client, name) else self.client.visitor, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.client if hasattr(self.client, name) else self.client.visitor, name, value)

    @property
    def uses(self) -> Any:
        return UseCases(self.site.services)

    def known_player(self) -> Any:
        return self.known_device().player

    @asynccontextmanager
    async def proving(self, key: Any, device: Any = None) -> Any:
        async with self.guessing() if key else nullcontext():
            yield await self.proof(key, device)

    async def profile(self) -> Any:
        return await self.uses.profiles.at(self.known_device(), self.shared)

    def guessing(self) -> Any:
        return self.site.limiter.guess(limits.WRONG_GUESSES, self.own_id, self.address)

    async def sign_in(self, key: str, was_here: Any = None) -> Any:
        async with self.guessing():
            device = await self.uses.keys.sign_in(key, was_here)
        self.note_use(device)
        return device

    def limit(self, rate: Any, cost: int = 1) -> None:
        spend(self.client, rate, cost)

    def device_to_store(self) -> Any:
        self.limit(limits.NEW_PLAYERS)
        return self.device_or_newcomer()

    def limit_player(self, rate: Any) -> None:
        self.known_player()
        self.limit(rate)

    def acting_in_a_group(self) -> Any:
        self.limit_player(limits.SMALL_ACTIONS)
        return self.known_player()

    def limit_lobby(self, device: Any) -> None:
        self.limit(limits.NEW_PLAYERS)
        self.limit(limits.LOBBY)

    def limit_challenge(self, device: Any) -> None:
        self.limit(limits.CHALLENGES)

    async def limit_action(self, action: str) -> None:
        from app.web.routing import wait_for_turn

        if action not in ("play", "layout"):
            self.limit_player(limits.SMALL_ACTIONS)
            if action == "offer_rematch":
                self.limit(limits.NEW_MATCHES)
            await wait_for_turn()


async def _visit(request: HTTPConnection) -> Any:
    return _Visit(request)


Visit: Any = _Visit
Visitor = Annotated[Any, Depends(_visit)]
