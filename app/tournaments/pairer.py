"""Working out the next stage without holding up anyone's move.

The matching library keeps Python's lock while it works, so a large field is paired in a process of its own: this
module, run with the question on its standard input.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.tournaments.pairing.arena import arena_pairs
from app.tournaments.pairing.league import league_stage
from app.tournaments.pairing.results import Format, Pairing, Stage
from app.tournaments.pairing.swiss import swiss_stage

SMALL_FIELD = 64
_SECONDS = 120
_MODULE = "app.tournaments.pairer"


@dataclass(frozen=True, slots=True, kw_only=True)
class PairingJob:
    format: Format
    free: Sequence[str]
    past: Sequence[Pairing]
    stages_left: int = 0
    playing: Collection[str] = ()
    patient: bool = True

    def answer(self) -> Stage | None:
        match self.format:
            case Format.SWISS:
                return swiss_stage(self.free, self.past, stages_left=self.stages_left)
            case Format.LEAGUE:
                return league_stage(self.free, self.past)
            case Format.ARENA:
                pairs = arena_pairs(self.free, self.playing, self.past, patient=self.patient)
                return Stage(pairs=pairs) if pairs else None


async def pair(question: PairingJob) -> Stage | None:
    return await asyncio.to_thread(PairingJob.answer if len(question.free) <= SMALL_FIELD else _in_a_process, question)


def _in_a_process(question: PairingJob) -> Stage | None:
    here = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-P", "-m", _MODULE],
        input=pickle.dumps(question),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": here},
        timeout=_SECONDS,
        check=True,
    )
    stage: Stage | None = pickle.loads(done.stdout)
    return stage


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer).answer()))
