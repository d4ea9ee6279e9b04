"""Store a small database of this release, and what it must show, under tests/core/releases.

Run it once for each release that changes the schema or the log. Earlier releases' files are never remade.

Usage: python -m scripts.make_release_fixture
"""

import asyncio
import json
import sys
from contextlib import suppress
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock, patch

from app.core.db.backup.snapshots import back_up
from app.core.db.migrate import migrate
from app.core.db.sqlite.database import SQLite
from app.core.refusals import Conflict
from app.core.services import Services
from app.core.settings import Settings
from app.engine import Engine
from app.engine.levels import Level
from app.groups.groups import Groups
from app.groups.homework.assignments import Assignments, HomeworkPlan
from app.groups.presence import GroupPresence
from app.groups.pupils import Pupils
from app.inbox.push.encryption import new_server_key
from app.inbox.push.sender import PushSender
from app.inbox.push.subscriptions import Subscriptions
from app.main import running
from app.matches.actions import Actions
from app.matches.api.states import state_of
from app.matches.challenges.challenges import Challenges
from app.matches.model.decisions import Action, ActionType
from app.matches.model.results import Result
from app.matches.model.state import DAY_MS
from app.matches.model.terms import MatchOptions, Opponent, TimeControl
from app.matches.newcomers import Newcomers
from app.matches.seat_links import SeatLinks
from app.matches.seating import Seating
from app.matches.watching import Watching
from app.players.device import Device
from app.players.keys import Keys, Proof
from app.players.links import PrivateLinks, link_secret
from app.players.profiles import Profiles
from app.review.history import History
from app.review.import_export import ImportExport
from app.review.laying import Layings
from app.review.practice import Practice
from app.review.statistics import Statistics
from app.rules import Position, Seat, Setup
from app.tablets.cards import PupilCards
from app.tablets.tablets import Tablets
from app.teaching.projector.remote import Remote
from app.tournaments.pairing.results import Format
from app.tournaments.plans import Plan
from app.tournaments.tournaments import Tournaments
from app.training.lessons import LESSONS
from app.training.runs import Runs
from app.training.training import Training
from app.web.kept_forms import FormCookies

RELEASES = Path(__file__).parent.parent / "tests" / "core" / "releases"
LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
CAPTURE = "a1 c3 a2 c2 b2 b2"
RECORD = f"Orange: Zoë\nPink: 李雷\nDate: 1999-12-31\nResigned: orange\nLayout: {LAYOUT}\nMoves: {CAPTURE}\n"
NOWHERE = "http://127.0.0.1:9"
"""The push service of the stored subscription. Nothing is sent there: the courier is stopped."""
TODAY = date(2026, 12, 25)
ANA, BEN = Device.newcomer("the-token-of-ana"), Device.newcomer("the-token-of-ben")


class Script:
    """Plays one match after another, with Ana as orange."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.ids: list[str] = []

    async def begin(self, wishes: MatchOptions) -> str:
        match_id = (await self.services[Seating].create(ANA, wishes, TODAY)).id
        self.ids.append(match_id)
        return match_id

    async def act(self, device: Device, kind: ActionType, square: str | None = None, layout: str | None = None) -> None:
        state = (await self.services[Watching].read(self.ids[-1])).state
        match = await self.services[Actions].act(
            self.ids[-1], device.player, Action(kind, state.version, square, layout)
        )
        if match.state.rematch:
            self.ids.append(match.state.rematch)

    async def moves(self, squares: str) -> None:
        for square in squares.split():
            state = (await self.services[Watching].read(self.ids[-1])).state
            pink = state.to_act is Seat.PINK and state.terms.played_apart
            await self.act(BEN if pink else ANA, ActionType.PLAY, square)

    async def between_friends(self) -> None:
        match_id = await self.begin(MatchOptions(name="Ana", rounds=3))
        await self.services[Actions].redraft(match_id, ANA.player, None)
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await self.services[Seating].join(match_id, BEN, "Benjamín 🎲")
        for square, answer in (("e5", ActionType.DECLINE_TAKEBACK), ("a1", ActionType.ACCEPT_TAKEBACK)):
            await self.moves(square)
            await self.act(BEN, ActionType.OFFER_TAKEBACK)
            await self.act(ANA, answer)
        await self.moves(CAPTURE)
        await self.services[Actions].go_on(match_id, ANA.player, 1)
        link = await self.services[SeatLinks].make(match_id, ANA.player, link_secret(ANA, "seat"))
        await self.services[SeatLinks].use(link, Device.newcomer("the-token-of-bens-phone"))
        await self.act(BEN, ActionType.REVOKE_SEAT_LINK)
        await self.act(BEN, ActionType.RESIGN_ROUND)
        await self.act(BEN, ActionType.RESIGN_MATCH)
        await self.act(ANA, ActionType.OFFER_REMATCH)
        await self.act(BEN, ActionType.ACCEPT_REMATCH)

    async def with_a_newcomer(self) -> None:
        newcomers = self.services[Newcomers]
        with patch.object(newcomers, "is_new", AsyncMock(side_effect=[False, True])):  # Ana is not, and Ben is
            self.ids.append((await newcomers.create(ANA, MatchOptions(name="Ana"), TODAY)).id)
            await newcomers.help_if_new(await self.services[Seating].join(self.ids[-1], BEN), BEN.player)

    async def timed(self) -> None:
        match_id = await self.begin(MatchOptions(name="Ana", clock=TimeControl(3600, 5)))
        with patch("app.matches.model.state.IDLE_MS", 0):  # the round may be claimed at once
            await self.services[Seating].join(match_id, BEN, "Benjamín 🎲")
            await self.act(BEN, ActionType.CLAIM_ROUND)
        await self.act(BEN, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves("a1 c3 a2 c2")
        await self.act(BEN, ActionType.OFFER_TAKEBACK)
        await self.act(ANA, ActionType.ACCEPT_TAKEBACK)

    async def alone(self) -> None:
        await self.begin(MatchOptions(name="Ana", opponent=Opponent.COMPUTER, setup=Setup.BALANCED))
        await self.act(ANA, ActionType.HINT)
        laying = await self.begin(
            MatchOptions(name="Ana", opponent=Opponent.COMPUTER, rival=Level.CAT, starter="opponent")
        )
        await self.services[Layings].advise(laying, ANA.player)
        await self.begin(MatchOptions(name="Ana", rounds=1, opponent=Opponent.LOCAL, opponent_name="Abuela"))
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves(CAPTURE)
        await self.begin(MatchOptions(name="Ana"))
        await self.act(ANA, ActionType.CANCEL)
        await self.begin(MatchOptions(name="Ana"))
        self.ids.append((await self.services[ImportExport].import_record(ANA, RECORD)).id)
        position = Position.parse("BPOKS/YSRPW/OKBGO/PWTSK/RBOYP", "d2 a2")
        self.ids.append((await self.services[Practice].start(ANA, position, Level.DRAGON, TODAY)).id)

    async def challenges(self) -> None:
        """One is declined, one is lost to its deadline, and one is left with a push owed."""
        _, point = new_server_key()
        await self.services[Subscriptions].subscribe(
            BEN, f"{NOWHERE}/ben", point, "A" * 22, language="es", site_url=NOWHERE
        )
        for answer in ("decline", "forfeit", "play"):
            match = await self.services[Challenges].send(ANA, BEN.player.id, MatchOptions(days_per_move=14), TODAY)
            self.ids.append(match.id)
            if answer == "decline":
                await self.act(BEN, ActionType.DECLINE_INVITE)
                continue
            await self.services[Seating].join(match.id, BEN)
            with patch("app.matches.model.state._REMINDER_MS", 14 * DAY_MS):  # the reminder is due at once
                await self.services[Actions].act(match.id, ANA.player, Action(ActionType.RESIGN_ROUND, 1))
            await self.act(BEN, ActionType.LAYOUT, layout=LAYOUT)
            if answer == "forfeit":
                with patch("app.matches.model.state.DAY_MS", 0), suppress(Conflict):
                    await self.act(ANA, ActionType.PLAY, "a1")
        await self.services[Challenges].block(ANA.player, BEN.player.id)
        await self.services[Profiles].open_link(ANA.player)
        await self.services[Subscriptions].server_key()

    async def in_a_group(self) -> None:
        """A league in which the leader has called a draw and corrected it, and one that was paused and then left."""
        group_id = await self.services[Groups].create(ANA, "4.º B")
        await self.services[Pupils].add(group_id, ANA.player, ["Zoë"])
        await self.services[PupilCards].of_class(group_id, ANA.player)
        await self.services[Tablets].make(group_id, ANA.player)
        await self.services[Remote].show(group_id, ANA.player, "rules")
        await self.services[Groups].join(
            BEN, (await self.services[GroupPresence].read(group_id, ANA.player)).group.code
        )
        await self.services[Assignments].assign(
            group_id, ANA.player, HomeworkPlan(theme="trap", lesson=True, due=TODAY)
        )
        plan, tournaments = Plan(name="Cup", format=Format.LEAGUE), self.services[Tournaments]
        league = await tournaments.create(group_id, ANA.player, plan, [ANA.player.id, BEN.player.id])
        await tournaments.start_stage(league, ANA.player)
        for result in (Result.DRAW, Result.ORANGE):
            await tournaments.set_result(league, ANA.player, 1, 1, result)
        left = await tournaments.create(group_id, ANA.player, plan, [ANA.player.id, BEN.player.id])
        await tournaments.start_stage(left, ANA.player)
        for archived in (True, False):
            await self.services[Groups].archive(group_id, ANA.player, archived)
        await tournaments.withdraw(left, BEN.player, [BEN.player.id])
        for cup in (league, left):
            self.ids += [each.match for each in (await tournaments.read(cup, ANA.player))[0].pairings if each.match]

    async def besides_matches(self) -> None:
        puzzle = await self.services[Training].daily(None, TODAY)
        await self.services[Training].count(ANA, puzzle, True, rated=True)
        await self.services[PrivateLinks].make_device_link(Proof(ANA), link_secret(ANA, "device"))
        await self.services[History].hide(self.ids[1], BEN.player, True)
        await self.services[FormCookies].open("")  # which makes the key that signs them
        exercise = await self.services[Training].find(ANA.player, next(iter(LESSONS["trap"].steps)))
        await self.services[Training].count(ANA, exercise, True, rated=True)
        await self.services[Runs].start(ANA)
        with patch("app.review.totals.LOOSE_MATCHES", 1):  # so that a short history is stored as a sum
            await self.services[Statistics].of(ANA.player)
            await asyncio.sleep(1)


async def fill(database: SQLite) -> dict[str, object]:
    engine = Engine()
    engine.start()
    async with running(database, engine, Settings(push_origins=NOWHERE)) as services:
        script = Script(services)
        for part in (
            script.between_friends,
            script.timed,
            script.alone,
            script.challenges,
            script.in_a_group,
            script.with_a_newcomer,
            script.besides_matches,
        ):
            await part()
        matches = [await services[Watching].read(match_id) for match_id in script.ids]
        states = [state_of(match, "http://testserver", services[Watching].now_ms(match)) for match in matches]
        key = await services[Keys].make(Proof(ANA))
    engine.stop()
    return {"token": ANA.token, "name": "Ana", "key": key, "states": states}


def main() -> None:
    file = RELEASES / f"{version('watch-game')}.sqlite3"
    if file.exists():
        sys.exit(f"{file} exists, and a release's database is never remade.")
    RELEASES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        database = SQLite(Path(folder) / "watch.db")
        migrate(database)
        with patch.object(PushSender, "send_due", AsyncMock()):
            expected = asyncio.run(fill(database))
        back_up(database, file)
        database.close()
    file.chmod(0o644)
    file.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
