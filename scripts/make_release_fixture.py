"""Store a small database of this release, and what it must show, under tests/storage/releases.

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

from app.engine import Engine
from app.engine.rivals import Rival
from app.groups.tournaments.model.results import Format, Result
from app.groups.tournaments.plans import Plan
from app.inbox.push.courier import Courier
from app.inbox.push.sealing import new_server_key
from app.matches.model.decisions import Action, ActionType
from app.matches.model.state import DAY_MS
from app.matches.model.terms import Opponent, TimeControl, Wishes
from app.players.device import Device
from app.players.kept_forms import KeptForm
from app.players.keys import Proof
from app.players.links import link_secret
from app.rules import Position, Seat, Setup, phrase
from app.running import UseCases, running
from app.settings import Settings
from app.storage.backup.snapshots import back_up
from app.storage.migrate import migrate
from app.storage.sqlite.database import SQLite
from app.study.coaching.lessons import LESSONS
from app.text.refusals import Conflict
from app.web.api.states import state_of

RELEASES = Path(__file__).parent.parent / "tests" / "storage" / "releases"
LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
CAPTURE = "a1 c3 a2 c2 b2 b2"
RECORD = f"Orange: Zoë\nPink: 李雷\nDate: 1999-12-31\nResigned: orange\nLayout: {LAYOUT}\nMoves: {CAPTURE}\n"
NOWHERE = "http://127.0.0.1:9"
"""The push service of the stored subscription. Nothing is sent there: the courier is stopped."""
TODAY = date(2026, 12, 25)
ANA, BEN = Device.newcomer("the-token-of-ana"), Device.newcomer("the-token-of-ben")


class Script:
    """Plays one match after another, with Ana as orange."""

    def __init__(self, uses: UseCases) -> None:
        self.uses = uses
        self.ids: list[str] = []

    async def begin(self, wishes: Wishes) -> str:
        match_id = (await self.uses.seating.create(ANA, wishes, TODAY)).id
        self.ids.append(match_id)
        return match_id

    async def act(self, device: Device, kind: ActionType, square: str | None = None, layout: str | None = None) -> None:
        state = (await self.uses.watching.read(self.ids[-1])).state
        match = await self.uses.actions.act(self.ids[-1], device.player, Action(kind, state.version, square, layout))
        if match.state.rematch:
            self.ids.append(match.state.rematch)

    async def moves(self, squares: str) -> None:
        for square in squares.split():
            state = (await self.uses.watching.read(self.ids[-1])).state
            pink = state.to_act is Seat.PINK and state.terms.played_apart
            await self.act(BEN if pink else ANA, ActionType.PLAY, square)

    async def between_friends(self) -> None:
        match_id = await self.begin(Wishes(name="Ana", rounds=3))
        await self.uses.actions.redraft(match_id, ANA.player, None)
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await self.uses.seating.join(match_id, BEN, "Benjamín 🎲")
        for square, answer in (("e5", ActionType.DECLINE_TAKEBACK), ("a1", ActionType.ACCEPT_TAKEBACK)):
            await self.moves(square)
            await self.act(BEN, ActionType.OFFER_TAKEBACK)
            await self.act(ANA, answer)
        await self.moves(CAPTURE)
        await self.uses.actions.go_on(match_id, ANA.player, 1)
        link = await self.uses.seat_links.make(match_id, ANA.player, link_secret(ANA, "seat"))
        await self.uses.seat_links.use(link, Device.newcomer("the-token-of-bens-phone"))
        await self.act(BEN, ActionType.REVOKE_SEAT_LINK)
        await self.act(BEN, ActionType.RESIGN_ROUND)
        await self.act(BEN, ActionType.RESIGN_MATCH)
        await self.act(ANA, ActionType.OFFER_REMATCH)
        await self.act(BEN, ActionType.ACCEPT_REMATCH)

    async def timed(self) -> None:
        match_id = await self.begin(Wishes(name="Ana", clock=TimeControl(3600, 5)))
        with patch("app.matches.model.state.IDLE_MS", 0):  # the round may be claimed at once
            await self.uses.seating.join(match_id, BEN, "Benjamín 🎲")
            await self.act(BEN, ActionType.CLAIM_ROUND)
        await self.act(BEN, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves("a1 c3 a2 c2")
        await self.act(BEN, ActionType.OFFER_TAKEBACK)
        await self.act(ANA, ActionType.ACCEPT_TAKEBACK)

    async def alone(self) -> None:
        await self.begin(Wishes(name="Ana", opponent=Opponent.COMPUTER, setup=Setup.BALANCED))
        await self.act(ANA, ActionType.HINT)
        laying = await self.begin(Wishes(name="Ana", opponent=Opponent.COMPUTER, rival=Rival.CAT, starter="opponent"))
        await self.uses.layings.advise(laying, ANA.player)
        await self.begin(Wishes(name="Ana", rounds=1, opponent=Opponent.LOCAL, opponent_name="Abuela"))
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves(CAPTURE)
        await self.begin(Wishes(name="Ana"))
        await self.act(ANA, ActionType.CANCEL)
        await self.begin(Wishes(name="Ana"))
        self.ids.append((await self.uses.import_export.import_record(ANA, RECORD)).id)
        position = Position.parse("BPOKS/YSRPW/OKBGO/PWTSK/RBOYP", "d2 a2")
        self.ids.append((await self.uses.practice.start(ANA, position, Rival.DRAGON, TODAY)).id)

    async def challenges(self) -> None:
        """One is declined, one is lost to its deadline, and one is left with a push owed."""
        _, point = new_server_key()
        await self.uses.subscriptions.subscribe(BEN, f"{NOWHERE}/ben", point, "A" * 22, language="es", site_url=NOWHERE)
        for answer in ("decline", "forfeit", "play"):
            match = await self.uses.challenges.send(ANA, BEN.player.id, Wishes(days_per_move=14), TODAY)
            self.ids.append(match.id)
            if answer == "decline":
                await self.act(BEN, ActionType.DECLINE_INVITE)
                continue
            await self.uses.seating.join(match.id, BEN)
            with patch("app.matches.model.state._REMINDER_MS", 14 * DAY_MS):  # the reminder is due at once
                await self.uses.actions.act(match.id, ANA.player, Action(ActionType.RESIGN_ROUND, 1))
            await self.act(BEN, ActionType.LAYOUT, layout=LAYOUT)
            if answer == "forfeit":
                with patch("app.matches.model.state.DAY_MS", 0), suppress(Conflict):
                    await self.act(ANA, ActionType.PLAY, "a1")
        await self.uses.challenges.block(ANA.player, BEN.player.id)
        await self.uses.profiles.open_link(ANA.player)
        await self.uses.subscriptions.server_key()

    async def in_a_group(self) -> None:
        """A league in which the leader has called a draw and corrected it, and one that was paused and then left."""
        group_id = await self.uses.groups.create(ANA, "4.º B")
        await self.uses.pupils.add(group_id, ANA.player, ["Zoë"])
        await self.uses.groups.join(BEN, (await self.uses.rooms.read(group_id, ANA.player)).group.code)
        await self.uses.teaching.set_lesson(group_id, ANA.player, "trap")
        plan, tournaments = Plan(name="Cup", format=Format.LEAGUE), self.uses.tournaments
        league = await tournaments.create(group_id, ANA.player, plan, [ANA.player.id, BEN.player.id])
        await tournaments.start_stage(league, ANA.player)
        for result in (Result.DRAW, Result.ORANGE):
            await tournaments.set_result(league, ANA.player, 1, 1, result)
        left = await tournaments.create(group_id, ANA.player, plan, [ANA.player.id, BEN.player.id])
        await tournaments.start_stage(left, ANA.player)
        for archived in (True, False):
            await self.uses.groups.archive(group_id, ANA.player, archived)
        await tournaments.withdraw(left, BEN.player, [BEN.player.id])
        for cup in (league, left):
            self.ids += [each.match for each in (await tournaments.sheet(cup)).pairings if each.match]

    async def besides_matches(self) -> None:
        puzzle = await self.uses.puzzles.daily(None, TODAY)
        await self.uses.puzzles.attempt(ANA, puzzle, puzzle.solution)
        await self.uses.private_links.make_device_link(Proof(ANA), link_secret(ANA, "device"))
        await self.uses.history.hide(self.ids[1], BEN.player, True)
        form = KeptForm(path="/", typed={"name": "Ana"}, status=422, code="bad_name", reason=phrase("Orange"))
        await self.uses.kept_forms.keep(ANA.player.id, form)
        exercise = await self.uses.training.find(ANA.player, next(iter(LESSONS["trap"].steps)))
        await self.uses.training.count(ANA, exercise, True, rated=True)
        await self.uses.runs.start(ANA)
        with patch("app.study.totals.LOOSE_MATCHES", 1):  # so that a short history is stored as a sum
            await self.uses.statistics.of(ANA.player)
            await asyncio.sleep(1)


async def fill(database: SQLite) -> dict[str, object]:
    engine = Engine()
    engine.start()
    async with running(database, engine, Settings(push_origins=NOWHERE)) as uses:
        script = Script(uses)
        for part in (
            script.between_friends,
            script.timed,
            script.alone,
            script.challenges,
            script.in_a_group,
            script.besides_matches,
        ):
            await part()
        matches = [await uses.watching.read(match_id) for match_id in script.ids]
        states = [state_of(match, "http://testserver", uses.watching.now_ms(match)) for match in matches]
        key = await uses.keys.make(Proof(ANA))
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
        with patch.object(Courier, "send_due", AsyncMock()):
            expected = asyncio.run(fill(database))
        back_up(database, file)
        database.close()
    file.chmod(0o644)
    file.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
