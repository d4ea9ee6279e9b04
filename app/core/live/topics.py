"""What can be watched, or told of."""

from enum import StrEnum
from typing import NamedTuple


class TopicKind(StrEnum):
    MATCH = "match"
    PLAYER = "player"
    """Who they are: their name and devices."""
    INBOX = "inbox"
    GROUP = "group"
    BOARDS = "boards"
    """A group, for those who also follow each move in it."""
    PROJECTION = "projection"
    """What a group's projector has been told to show."""


class Topic(NamedTuple):
    kind: TopicKind
    id: str


def match_topic(match_id: str) -> Topic:
    return Topic(TopicKind.MATCH, match_id)


def player_topic(player_id: str) -> Topic:
    return Topic(TopicKind.PLAYER, player_id)


def inbox_topic(player_id: str) -> Topic:
    return Topic(TopicKind.INBOX, player_id)
