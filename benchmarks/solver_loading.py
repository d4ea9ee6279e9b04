"""How long the solver takes to load, and how late a busy event loop runs meanwhile.

Run `python -m benchmarks.solver_loading`. Each case gets a new process and uses a temporary numba cache.
"""

import asyncio
import os
import subprocess
import sys
import time
from statistics import quantiles
from tempfile import TemporaryDirectory

from app.engine import Engine

TICK = 0.001


async def watch_loading() -> str:
    engine = Engine()
    delays = []
    start = time.perf_counter()
    engine.start()
    while not engine.ready:
        before = time.perf_counter()
        await asyncio.sleep(TICK)
        delays.append((time.perf_counter() - before - TICK) * 1000)
    seconds = time.perf_counter() - start
    engine.stop()
    late = sum(delay for delay in delays if delay > 2) / 1000
    p99 = quantiles(delays, n=100, method="inclusive")[98]
    return (
        f"ready in {seconds:.2f} s; ticks late by p99 {p99:.1f} ms, at most {max(delays):.0f} ms, {late:.2f} s in all"
    )


def main() -> None:
    if sys.argv[1:] == ["--once"]:
        print(asyncio.run(watch_loading()))
        return
    for _ in range(3):
        with TemporaryDirectory() as cache:
            for case in ("cold", "warm"):
                print(f"{case}: ", end="", flush=True)
                command = [sys.executable, "-m", "benchmarks.solver_loading", "--once"]
                subprocess.run(command, env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True)


if __name__ == "__main__":
    main()
