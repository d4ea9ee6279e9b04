"""Store a small database of this release, and what it must show, under tests/storage/releases.

Run it once for each release that changes the schema or the log. Earlier releases' files are never remade.

Usage: python -m scripts.make_release_fixture
"""

import asyncio
import json
import sys
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from app.engine import Engine
from app.matches import archive, history, links, lobby, play, puzzles, review, statistics, table_talk
from app.matches.change import Change
from app.matches.identity import Player
from app.matches.lobby import Wishes
from app.matches.log import Kind
from app.matches.play import Action, ActionType
from app.matches.running import running
from app.matches.service import Service
from app.matches.terms import Opponent, TimeControl
from app.rules import Position, Seat, Setup
from app.storage.backup.snapshots import back_up
from app.storage.migrate import migrate
from app.storage.sqlite.database import SQLite
from app.web.api.states import state_of

RELEASES = Path(__file__).parent.parent / "tests" / "storage" / "releases"
LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
CAPTURE = "a1 c3 a2 c2 b2 b2"
RECORD = f"Orange: Zoë\nPink: 李雷\nDate: 1999-12-31\nResigned: orange\nLayout: {LAYOUT}\nMoves: {CAPTURE}\n"
TODAY = date(2026, 12, 25)
ANA, BEN = Player.newcomer("the-token-of-ana"), Player.newcomer("the-token-of-ben")


class Script:
    """Plays one match after another, with Ana as orange."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.ids: list[str] = []

    async def begin(self, wishes: Wishes) -> str:
        match_id = (await lobby.create(self.service, ANA, wishes, TODAY)).id
        self.ids.append(match_id)
        return match_id

    async def act(self, player: Player, kind: ActionType, square: str | None = None, layout: str | None = None) -> None:
        game = (await self.service.table(self.ids[-1])).game
        table = await play.act(self.service, self.ids[-1], player, Action(kind, game.version, square, layout))
        if table.game.rematch:
            self.ids.append(table.game.rematch)

    async def moves(self, squares: str) -> None:
        for square in squares.split():
            game = (await self.service.table(self.ids[-1])).game
            pink = game.to_act is Seat.PINK and game.terms.opponent is Opponent.FRIEND
            await self.act(BEN if pink else ANA, ActionType.PLAY, square)

    async def between_friends(self) -> None:
        match_id = await self.begin(Wishes("Ana", rounds=3))
        await table_talk.redraft(self.service, match_id, ANA, None)
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await lobby.join(self.service, match_id, BEN, "Benjamín 🎲")
        await self.moves("e5")
        for answer in (ActionType.DECLINE_TAKEBACK, ActionType.ACCEPT_TAKEBACK):
            await self.act(BEN, ActionType.OFFER_TAKEBACK)
            await self.act(ANA, answer)
        await self.moves(CAPTURE)
        await table_talk.go_on(self.service, match_id, ANA, 1)
        secret, link = await links.make_seat_link(self.service, match_id, ANA)
        await links.take_seat(self.service, secret, link, Player.newcomer("the-token-of-bens-phone"))
        await self.act(BEN, ActionType.RESIGN_ROUND)
        await self.act(BEN, ActionType.RESIGN_MATCH)
        await self.act(ANA, ActionType.OFFER_REMATCH)
        await self.act(BEN, ActionType.ACCEPT_REMATCH)

    async def timed(self) -> None:
        async def dawdle(change: Change) -> None:
            change.add(Kind.IDLE, Seat.ORANGE)  # what the timekeeper logs after two minutes

        match_id = await self.begin(Wishes("Ana", clock=TimeControl(3600, 5)))
        await lobby.join(self.service, match_id, BEN, "Benjamín 🎲")
        await self.service.change(match_id, dawdle)
        await self.act(BEN, ActionType.CLAIM_ROUND)
        await self.act(BEN, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves("a1 c3 a2")

    async def alone(self) -> None:
        await self.begin(Wishes("Ana", opponent=Opponent.COMPUTER, setup=Setup.BALANCED))
        await self.act(ANA, ActionType.HINT)
        await self.begin(Wishes("Ana", rounds=1, opponent=Opponent.LOCAL, opponent_name="Abuela"))
        await self.act(ANA, ActionType.LAYOUT, layout=LAYOUT)
        await self.moves(CAPTURE)
        await self.begin(Wishes("Ana"))
        await self.act(ANA, ActionType.CANCEL)
        await self.begin(Wishes("Ana"))
        self.ids.append((await archive.import_record(self.service, ANA, RECORD)).id)
        position = Position.parse(LAYOUT, "a1 c3")
        self.ids.append((await review.practise(self.service, ANA, position, 5, TODAY)).id)

    async def besides_matches(self) -> None:
        puzzle = await self.service.engine.daily_puzzle(TODAY)
        await puzzles.attempt(self.service, ANA, puzzle, puzzle.solution)
        await links.make_device_link(self.service, ANA)
        await history.hide(self.service, self.ids[1], BEN, True)
        await statistics.of(self.service, ANA)


async def fill(database: SQLite) -> dict[str, object]:
    engine = Engine()
    engine.start()
    async with running(database, engine) as service:
        script = Script(service)
        for part in (script.between_friends, script.timed, script.alone, script.besides_matches):
            await part()
        tables = [await service.table(match_id) for match_id in script.ids]
        states = [state_of(table, "http://testserver", service.time.peek()) for table in tables]
    engine.stop()
    return {"token": ANA.token, "name": "Ana", "states": states}


def main() -> None:
    file = RELEASES / f"{version('watch-game')}.sqlite3"
    if file.exists():
        sys.exit(f"{file} exists, and a release's database is never remade.")
    RELEASES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        database = SQLite(Path(folder) / "watch.db")
        migrate(database)
        expected = asyncio.run(fill(database))
        back_up(database, file)
        database.close()
    file.chmod(0o644)
    file.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
