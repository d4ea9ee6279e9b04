"""How long a player's link takes there and back, which their clock allows for."""

from collections import deque
from statistics import median_low

from cachetools import TTLCache

from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind, match_topic
from app.matches.model.clocks import MOST_ALLOWANCE_MS
from app.matches.model.seats import SeatedMatch

_SAMPLES = 5
_KEPT_SECONDS = 60
_MOST_LINKS = 20_000


class Lags:
    """Only the server times a link. Every server is told, since a move may reach any of them."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._samples: TTLCache[tuple[str, str], deque[int]] = TTLCache(_MOST_LINKS, _KEPT_SECONDS)
        hub.subscribe(TopicKind.MATCH, self._heard)

    def note(self, match: SeatedMatch, player_id: str, round_trip_ms: int) -> None:
        if match.terms.clock:
            self._hub.tell_everywhere(match_topic(match.id), "lag", player_id, min(round_trip_ms, MOST_ALLOWANCE_MS))

    def allowance_ms(self, match: SeatedMatch) -> int:
        """For the clock that is running."""
        running = match.state.clocks and match.state.clocks.running
        if not running:
            return 0
        players = (each for each, seat in match.holders.items() if seat is running or match.terms.on_one_device)
        return max((median_low(self._samples.get((match.id, each)) or [0]) for each in players), default=0)

    def _heard(self, match_id: str, news: News) -> None:
        match news:
            case ["lag", player_id, round_trip_ms]:
                samples = self._samples.get((match_id, player_id)) or deque(maxlen=_SAMPLES)
                samples.append(round_trip_ms)
                self._samples[match_id, player_id] = samples
