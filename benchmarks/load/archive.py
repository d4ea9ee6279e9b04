"""Large SQLite databases: 100 matches are played through a server, and their rows copied under new ids."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from app.core.system import digest
from benchmarks.load.driver import flat_out
from benchmarks.load.processes import watch
from benchmarks.load.seats import ApiSeat, at_watch

REGULAR = "regular"
"""The token of a player whose matches are spread evenly through the database."""
REGULARS_MATCHES = 200
_MATCHES_EACH = 4
_MINUTE_US = 60_000_000
_chance = Random(4)


class Stored(NamedTuple):
    id: str
    tokens: tuple[str, str]


@dataclass(frozen=True)
class Archive:
    path: Path
    matches: list[Stored]


async def archives(folder: Path, *sizes: int, regulars: int = REGULARS_MATCHES) -> list[Archive]:
    """One database of each size, not counting the originals."""
    originals = folder / "originals.db"
    async with watch(originals) as server:
        await flat_out(at_watch(ApiSeat, server.port))
    with closing(sqlite3.connect(originals)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return [_fill(shutil.copyfile(originals, folder / f"{size}.db"), size, regulars) for size in sizes]


def _player_id(token: str) -> str:
    return digest(token)[-20:]


def _fill(path: Path, size: int, regulars: int) -> Archive:
    players, matches = size // _MATCHES_EACH, []
    for number in range(size):
        host = REGULAR if number % (size // regulars) == 0 else f"host-{number % players}"
        matches.append(Stored(_chance.randbytes(8).hex(), (host, f"guest-{_chance.randrange(players)}")))
    tokens = {token for match in matches for token in match.tokens}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA synchronous=OFF")
        database.execute("PRAGMA cache_size=-500000")
        originals = database.execute("SELECT id, created_us FROM match").fetchall()
        database.execute("CREATE TEMP TABLE copy (id TEXT PRIMARY KEY, original TEXT, orange, pink, created_us)")
        for number, match in enumerate(matches):
            original, created_us = _chance.choice(originals)
            row = (match.id, original, *map(_player_id, match.tokens), created_us - (size - number) * _MINUTE_US)
            database.execute("INSERT INTO copy VALUES (?, ?, ?, ?, ?)", row)
        database.executemany(
            "INSERT INTO player (id, name, streak, best_streak) VALUES (?, ?, 0, 0)",
            [(_player_id(token), token) for token in tokens],
        )
        database.executemany(
            "INSERT INTO token (hash, player_id) VALUES (?, ?)",
            [(digest(token), _player_id(token)) for token in tokens],
        )
        _copy(database, "match", "id", "created_us", created_us="c.created_us", orange_id="orange", pink_id="pink")
        holder = "iif(seat = 'orange', orange, pink)"
        _copy(database, "seat", "match_id", "created_us", created_us="c.created_us", player_id=holder)
        _copy(database, "action", "match_id", "id")
        _copy(database, "score", "match_id", "id")
    return Archive(path, matches)


def _copy(database: sqlite3.Connection, table: str, key: str, order: str, **changed: str) -> None:
    """Give each copy its original's rows of `table`, with SQL expressions for the columns that differ."""
    changed[key] = "c.id"
    columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, f"t.{name}") for name in columns)
    database.execute(
        f"INSERT INTO {table} SELECT {values} FROM copy c CROSS JOIN {table} t ON t.{key} = c.original"
        f" ORDER BY c.{order}"
    )
