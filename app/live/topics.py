"""What can be watched, or told of."""

from enum import StrEnum
from typing import NamedTuple


class TopicKind(StrEnum):
    MATCH = "match"
    PLAYER = "player"


class Topic(NamedTuple):
    kind: TopicKind
    id: str


def match_topic(match_id: str) -> Topic:
    return Topic(TopicKind.MATCH, match_id)


def player_topic(player_id: str) -> Topic:
    return Topic(TopicKind.PLAYER, player_id)
