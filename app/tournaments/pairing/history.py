"""What pairing needs to know of the past. Open and void pairings count here like any other."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from app.tournaments.pairing.results import Pair, Pairing


class PairingHistory:
    def __init__(self, past: Sequence[Pairing]) -> None:
        self.met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.byes: Counter[str] = Counter()
        self.last_opponent: dict[str, str] = {}
        self.extra_starts: Counter[str] = Counter()
        """Times as orange, less times as pink."""
        self._last_side: dict[str, int] = {}
        for each in sorted(past, key=lambda pairing: pairing.stage):
            if each.pink is None:
                self.byes[each.orange] += 1
                continue
            for player, opponent, side in ((each.orange, each.pink, 1), (each.pink, each.orange, -1)):
                self.met[player][opponent] += 1
                self.last_opponent[player] = opponent
                self.extra_starts[player] += side
                self._last_side[player] = side

    def meetings(self, one: str, other: str) -> int:
        return self.met[one].get(other, 0)

    def just_met(self, one: str, other: str) -> bool:
        return self.last_opponent.get(one) == other and self.last_opponent.get(other) == one

    def start_clash(self, one: str, other: str) -> int:
        """Above 0 when both are due the same side, so that one of them must get further out of balance."""
        return max(0, self.extra_starts[one] * self.extra_starts[other])

    def seated(self, one: str, other: str) -> Pair:
        """Orange is whoever has started less, then whoever did not start last time, then `one`."""
        claims = [(self.extra_starts[each], self._last_side.get(each, 0)) for each in (one, other)]
        return (one, other) if claims[0] <= claims[1] else (other, one)
