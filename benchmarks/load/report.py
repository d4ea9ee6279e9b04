"""The command line of a server benchmark, and the table that it prints."""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

import uvloop

from benchmarks.load.processes import CLIENT_CORE

_BENCHMARK_SECONDS = 1800


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    baseline: float
    beside: str
    """What the baseline is."""
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    """Targets for the ratio."""
    ceiling: float | None = None
    """A target for the value itself."""

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def target(self) -> tuple[str, bool]:
        """In words, and whether it holds."""
        if self.at_least:
            return f"at least {self.at_least:g}", self.ratio >= self.at_least
        if self.at_most:
            return f"at most {self.at_most:g}", self.ratio <= self.at_most
        if self.ceiling is not None:
            return f"at most {self.ceiling:g} {self.unit}".strip(), self.value <= self.ceiling
        return "", True

    def row(self) -> str:
        target, holds = self.target
        verdict = target and f"{target}: {'met' if holds else '**missed**'}"
        measured, baseline = self._amount(self.value), f"{self._amount(self.baseline)}, {self.beside}"
        return f"| {self.what} | {measured} | {baseline} | {self.ratio:.2f} | {verdict} |"

    def _amount(self, number: float) -> str:
        return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f} {self.unit}".strip()


def print_table(figures: list[Figure]) -> bool:
    """Whether every target is met."""
    print("| What | Measured | Baseline | Ratio | Target |", "|---|---|---|---|---|", sep="\n")
    print(*(figure.row() for figure in figures), sep="\n", end="\n\n", flush=True)
    return all(figure.target[1] for figure in figures)


Measure: TypeAlias = Callable[[bool], Awaitable[list[Figure]]]
"""Its argument says whether to be quick."""


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="a short run, which checks the benchmark, not the targets")
    return parser


def main(description: str | None, *measures: Measure) -> None:
    run(command_line(description).parse_args().quick, *measures)


def run(quick: bool, *measures: Measure) -> None:
    """Print a Markdown table for each measure. The exit status is 1 if a full run misses a target."""
    os.sched_setaffinity(0, {CLIENT_CORE})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # a pause in the client would count as the server's latency
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # so that the servers are stopped
    missed = False
    for measure in measures:
        figures = uvloop.run(asyncio.wait_for(measure(quick), _BENCHMARK_SECONDS))
        missed |= not print_table(figures)
        gc.collect()
    sys.exit(missed and not quick)
