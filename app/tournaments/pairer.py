"""Working out the next stage without holding up anyone's move."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.core.processes import in_a_process
from app.tournaments.pairing.arena import arena_pairs
from app.tournaments.pairing.league import league_stage
from app.tournaments.pairing.results import Format, Pairing, Stage
from app.tournaments.pairing.swiss import swiss_stage

SMALL_FIELD = 64
"""It is paired sooner than a child process starts."""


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
    return await (asyncio.to_thread if len(question.free) <= SMALL_FIELD else in_a_process)(question.answer)
