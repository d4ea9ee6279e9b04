"""A group's page and a tournament's standings, with 10,000 matches played in the group, beside 1,000.

Run `python -m benchmarks.old_group`.
"""

import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.load import report
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School, ask
from benchmarks.load.seats import as_browser
from benchmarks.load.wire import Http

_PUPILS, _STAGES, _TIMES = 40, 10, 10
_COPIED = {
    "tournament": ("id",),
    "entrant": ("tournament_id",),
    "pairing": ("tournament_id", "match_id"),
    "match": ("id", "tournament_id"),
    "seat": ("match_id",),
    "action": ("match_id",),
    "score": ("match_id",),
    "result": ("match_id",),
}
"""Each table, with its columns that hold the id of a tournament or a match."""


async def play(path: Path, tournaments: int) -> tuple[School, str, str]:
    """Each match is resigned. Returns the group, its latest tournament and a pupil's token."""
    async with watch(path) as server:
        school, port = await School.of(server.port, _PUPILS), server.port
        tokens = {each: (await ask(port, "/sign-in", None, {"key": key}))["token"] for each, key in school.keys.items()}
        for _ in range(tournaments):
            cup = await school.swiss(_STAGES)
            for _ in range(_STAGES):
                for pairing in await school.start_stage(cup):
                    resigning = {"version": 2, "type": "resign_match"}
                    await ask(port, f"/matches/{pairing['match']}/actions", tokens[pairing["pink"]], resigning)
    return school, cup, tokens.popitem()[1]


def multiplied(path: Path, copy: Path) -> Path:
    """The same group, with earlier copies of all its tournaments under new ids."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with closing(sqlite3.connect(shutil.copyfile(path, copy))) as database, database:
        database.execute("ATTACH ? AS first", (str(path),))
        for table, ids in _COPIED.items():
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            for number in range(1, _TIMES):
                changed = {name: f"substr({name}, 1, 14) || '0{number}'" for name in ids}
                changed["created_us"] = f"created_us - {number} * 1000000000"
                changed |= {"number": f"number - {number} * 1000000"} if table == "result" else {}
                values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
                database.execute(f"INSERT INTO main.{table} SELECT {values} FROM first.{table}")
    return copy


async def measure(quick: bool) -> list[Figure]:
    tournaments, seconds = 1 if quick else 5, defaultdict[tuple[str, bool], list[float]](list)
    few = tournaments * _STAGES * _PUPILS // 2
    with scratch() as folder:
        school, cup, pupil = await play(folder / "few.db", tournaments)
        pages = {
            "The group's page, for a leader": (f"/g/{school.group_id}", school.leader),
            "The group's page, for a member": (f"/g/{school.group_id}", pupil),
            "The standings": (f"/t/{cup}", pupil),
        }
        large = multiplied(folder / "few.db", folder / "many.db")
        async with watch(folder / "few.db") as with_few, watch(large) as with_many:
            with closing(Http(with_few.port)) as one, closing(Http(with_many.port)) as other:
                for _ in range(10 if quick else 100):
                    for what, (path, token) in pages.items():
                        for http in (one, other):
                            began = time.perf_counter()
                            await http.get(path, as_browser(token))
                            seconds[what, http is other].append(time.perf_counter() - began)
    middle = {key: median(each) * 1000 for key, each in seconds.items()}
    return [
        Figure(
            f"{what}, {few * _TIMES:,} matches played",
            middle[what, True],
            middle[what, False],
            f"with {few:,}",
            "ms",
            at_most=1.5,
        )
        for what in pages
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
