"""Where a move's processor time goes, under the load of `move_cost`. It redraws the picture in docs/performance.md.

Run `python -m benchmarks.move_profile`.
"""

import asyncio
import json
import signal
import sys
from html import escape

from benchmarks.load import report
from benchmarks.load.driver import flat_out, under_way
from benchmarks.load.games import MOVES
from benchmarks.load.processes import ROOT, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, PageSeat, at_watch

PICTURE = ROOT / "docs/pictures/move.svg"
_LEFT, _BARS, _ROW = 270, 380, 38
_COLOURS = {"Pages": "#c2571a", "API": "#2b6a99"}


async def milliseconds_by_kind(seat: type[ApiSeat | PageSeat], moves: int) -> dict[str, float]:
    with scratch() as folder:
        samples = folder / "samples.json"
        program = (sys.executable, "-m", "benchmarks.load.sampled")
        async with watch(folder / "watch.db", program=program, SAMPLES=str(samples)) as server:
            await flat_out(at_watch(seat, server.port), moves=moves // 2)
            async with under_way(at_watch(seat, server.port)) as matches:
                server.process.send_signal(signal.SIGUSR1)
                made = len((await matches.play(moves)).latencies)
                server.process.send_signal(signal.SIGUSR2)
                await asyncio.sleep(1)
        return {kind: seconds * 1000 / made for kind, seconds in json.loads(samples.read_text()).items()}


def picture(costs: dict[str, dict[str, float]]) -> str:
    kinds = sorted(costs["Pages"], key=lambda kind: -costs["Pages"][kind])
    scale, height = _BARS / costs["Pages"][kinds[0]], 50 + _ROW * len(kinds)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="720" height="{height}" fill="#fff"/>',
    ]
    for place, (way, colour) in enumerate(_COLOURS.items()):
        heading = f"{way}: {sum(costs[way].values()):.2f} ms a move"
        lines.append(f'<text x="{_LEFT + place * 200}" y="24" fill="{colour}" font-weight="bold">{heading}</text>')
        for row, kind in enumerate(kinds):
            cost, y = costs[way].get(kind, 0), 42 + row * _ROW + place * 15
            lines.append(f'<rect x="{_LEFT}" y="{y}" width="{cost * scale:.0f}" height="13" fill="{colour}"/>')
            lines.append(f'<text x="{_LEFT + cost * scale + 6:.0f}" y="{y + 11}" font-size="11">{cost:.2f}</text>')
    for row, kind in enumerate(kinds):
        lines.append(f'<text x="{_LEFT - 10}" y="{61 + row * _ROW}" text-anchor="end">{escape(kind)}</text>')
    return "\n".join([*lines, "</svg>\n"])


async def measure(quick: bool) -> list[Figure]:
    moves = MOVES // 6 if quick else MOVES
    costs = {"Pages": await milliseconds_by_kind(PageSeat, moves), "API": await milliseconds_by_kind(ApiSeat, moves)}
    if not quick:
        PICTURE.write_text(picture(costs))
    return [
        Figure(f"{way}: {kind}", cost, sum(each.values()), "the whole move", "ms")
        for way, each in costs.items()
        for kind, cost in sorted(each.items(), key=lambda item: -item[1])
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
