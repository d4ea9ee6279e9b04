"""The solver's CPU time beside the C baseline's, for all 25 first squares of shuffled boards.

Run `python -m benchmarks.solver`. It needs gcc, and fails if a value differs or the target is missed.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from app.engine import solver
from app.rules import Layout, Position

BASELINE = Path(__file__).with_name("solver_baseline.c")
TARGET = 12.0

Timed = tuple[float, list[list[int]]]
"""CPU seconds for a board, and each board's 25 values."""


def run_baseline(program: Path, layouts: list[Layout]) -> Timed:
    boards = "\n".join(map(str, layouts))
    done = subprocess.run([program], input=boards, capture_output=True, text=True, check=True)
    return float(done.stderr), [[int(word) for word in line.split()[1:]] for line in done.stdout.splitlines()]


def run_solver(layouts: list[Layout]) -> Timed:
    """Through the public call, so Python's share counts. The solver keeps nothing from one call to the next."""
    start = time.process_time()
    values = [list(solver.analyse(Position(layout)).squares.values()) for layout in layouts]
    return (time.process_time() - start) / len(layouts), values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=300)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    chance = Random(options.seed)
    solver.analyse(Position(Layout.shuffled(chance)))  # Loads the compiled search.
    layouts = [Layout.shuffled(chance) for _ in range(options.boards)]
    ratios = []
    with TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        subprocess.run(["gcc", "-O2", "-o", program, BASELINE], check=True)
        for _ in range(options.runs):
            theirs, expected = run_baseline(program, layouts)
            ours, found = run_solver(layouts)
            if found != expected:
                sys.exit("The solver and the baseline disagree.")
            ratios.append(theirs / ours)
            print(f"baseline {theirs * 1000:.3f} ms a board, solver {ours * 1000:.3f} ms: {ratios[-1]:.2f} times")
    print(f"Identical values on {len(layouts)} boards. Median {median(ratios):.2f} times faster (target {TARGET:g}).")
    sys.exit(median(ratios) < TARGET)


if __name__ == "__main__":
    main()
