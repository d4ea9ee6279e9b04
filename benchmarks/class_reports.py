"""The reports of a class of 30 that has played 3,000 matches, beside 300, with limits on.

Run `python -m benchmarks.class_reports`.
"""

import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.load import report
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School, ask
from benchmarks.load.seats import as_browser
from benchmarks.load.wire import Http

_PUPILS, _STAGES, _FEW, _MANY = 30, 2, 300, 3000
_PLAYED = _PUPILS // 2 * _STAGES
_COPIED = {"match": "id", **dict.fromkeys(("seat", "action", "score", "review", "accuracy"), "match_id")}
"""Each table, with its column that holds a match's id."""
_chance = Random(3)


async def _play(path: Path) -> School:
    """Whole matches, by chance, which are then reviewed."""
    async with watch(path, WATCH_RATE_LIMITS="on") as server:
        school, port = await School.of(server.port, _PUPILS), server.port
        tokens = {each: (await ask(port, "/sign-in", None, {"key": key}))["token"] for each, key in school.keys.items()}
        cup = await school.swiss(_STAGES)
        for _ in range(_STAGES):
            for pairing in await school.start_stage(cup):
                match = f"/matches/{pairing['match']}"
                state = await ask(port, match, school.leader, method="GET")
                while state["to_act"]:
                    move = {"version": state["version"], "type": "play", "square": _chance.choice(state["legal"])}
                    state = await ask(port, f"{match}/actions", tokens[pairing[state["to_act"]]], move)
        for token in tokens.values():
            while (await ask(port, "/me/statistics", token, method="GET"))["accuracy_pending"]:
                pass  # each answer waits for the reviews
    return school


def _with_copies(path: Path, copy: Path, matches: int) -> Path:
    """The same class, with earlier copies of its matches under new ids."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with closing(sqlite3.connect(shutil.copyfile(path, copy))) as database, database:
        database.execute("ATTACH ? AS first", (str(path),))
        for table, key in _COPIED.items():
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            for number in range(1, matches // _PLAYED):
                changed = {key: f"substr({key}, 1, 8) || '{number:08}'", "tournament_id": "NULL"}
                changed["created_us"] = f"created_us - {number} * 1000000000"
                values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
                database.execute(f"INSERT INTO main.{table} SELECT {values} FROM first.{table}")
    return copy


async def measure_reports(quick: bool) -> list[Figure]:
    """The teacher's screen and every parent's page. The first reading, which stores the totals, is among the tries."""
    seconds = defaultdict[Http, list[float]](list)
    with scratch() as folder:
        school = await _play(played := folder / "played.db")
        few, many = (_with_copies(played, folder / f"{count}.db", count) for count in (_FEW, _MANY))
        async with watch(few, WATCH_RATE_LIMITS="on") as with_few, watch(many, WATCH_RATE_LIMITS="on") as with_many:
            with closing(Http(with_few.port)) as one, closing(Http(with_many.port)) as other:
                for _ in range(15 if quick else 50):
                    for http in (one, other):
                        began = time.perf_counter()
                        for page in ("reports", "reports/all"):
                            await http.get(f"/g/{school.group_id}/{page}", as_browser(school.leader))
                        seconds[http].append(time.perf_counter() - began)
    short, long = (median(seconds[http]) * 1000 for http in (one, other))
    name = f"The reports of a class of {_PUPILS} with {_MANY:,} matches, with limits on, median"
    return [Figure(name, long, short, f"with {_FEW}", "ms", at_most=1.5)]


if __name__ == "__main__":
    report.main(__doc__, measure_reports)
