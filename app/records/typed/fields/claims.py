"""What a sentence such as "gana rosa 21 (captura)" or "Ana starts" says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from app.records.folding import fold
from app.records.typed.fields.forfeits import forfeit_winner
from app.records.typed.fields.sides import Sides, Who, opponent
from app.records.typed.fields.words import ENDING_VERBS, FORFEITS, Relation, Token, Word, read_tokens
from app.rules import Ending

_ROUND_NUMBER = re.compile(r"\b(?:round|ronda) ([0-9]{1,2})\b(?! ?(?:p|-[0-9]))")


@dataclass(frozen=True, slots=True)
class Claim:
    """A result, with `None` or nothing for each part that it leaves out."""

    winner: Who | None = None
    ending: Ending | None = None
    points: tuple[int, ...] = ()
    """The numbers in it, highest first, without a loser's zero."""
    drawn: bool = False
    unfinished: bool = False
    about_match: bool = False
    tally: int | None = None
    """The number in a bare "Ben 21". In a score it is that player's points, even if they are behind."""


def round_named(text: str) -> int | None:
    """The number in "Ben gave up in round 2"."""
    found = _ROUND_NUMBER.search(fold(text))
    return int(found[1]) if found else None


def read_player(text: str, sides: Sides) -> Who | None:
    """The one player in text such as "pink", "Ben (pink)" or "empieza Ana", but not "Ana's opponent"."""
    tokens = read_tokens(text, sides) or ()
    if Relation.OPPONENT in tokens or _has_object(tokens, Relation.AGAINST):
        return None
    mentions = [token for token in tokens if isinstance(token, frozenset)]
    harmless = (Word.STARTS, Word.GIVES_UP, Word.RESIGNED, Word.MATCH, Word.BY, Word.PAUSE, *Relation)
    if mentions and all(token in mentions or token in harmless for token in tokens):
        return frozenset.intersection(*mentions) or None
    return None


def read_start(text: str, sides: Sides) -> Who | None:
    """The player who starts, if that is what the sentence is about."""
    tokens = read_tokens(text, sides) or ()
    return read_player(text, sides) if Word.STARTS in tokens and ENDING_VERBS.keys().isdisjoint(tokens) else None


def read_resigner(text: str, sides: Sides) -> Who | None:
    """Who gave up, by the value of a `Resigned` line: "Ben" or "Ana wins by resignation", but not "to Ana"."""
    tokens = read_tokens(text, sides) or ()
    plain = not (
        Relation.DOUBT in tokens or Relation.PASSIVE in tokens or _has_object(tokens, Relation.FOR, Relation.A)
    )
    if plain and (who := read_player(text, sides)):
        return who
    claim = read_claim(text, sides)
    return opponent(claim.winner) if claim and claim.winner and claim.ending is Ending.RESIGNED else None


@lru_cache(maxsize=8)  # a loose line is asked several questions in a row
def read_claim(text: str, sides: Sides) -> Claim | None:
    """`None` when a word is unknown or the sentence contradicts itself."""
    tokens = read_tokens(text, sides)
    if tokens is None or Word.STARTS in tokens:
        return None
    endings = {token for token in tokens if isinstance(token, Ending)}
    endings |= {ending for verb, ending in ENDING_VERBS.items() if verb in tokens}
    if len(endings) > 1:
        return None
    ending = next(iter(endings), None)
    winner = _winner_by_forfeit(tokens, text, sides) if ending in FORFEITS else _winner_by_play(tokens, ending)
    if winner == frozenset():
        return None
    numbers = [token for token in tokens if isinstance(token, int)]
    bare = (
        len([token for token in tokens if not isinstance(token, Relation) and token not in (Word.PAUSE, Word.MATCH)])
        == 2
    )
    return Claim(
        winner,
        ending,
        tuple(sorted({number for number in numbers if number or len(numbers) == 1}, reverse=True)),
        drawn=Word.DRAW in tokens,
        unfinished=Word.UNFINISHED in tokens,
        about_match=Word.MATCH in tokens,
        tally=numbers[0] if bare and winner and numbers else None,
    )


def _has_object(tokens: Sequence[Token], *links: Relation) -> bool:
    return any(link in links and isinstance(who, frozenset) for link, who in pairwise(tokens))


def _winner_by_forfeit(tokens: Sequence[Token], text: str, sides: Sides) -> Who | None:
    """With a player called Ha, "ha ganado Ana" reads two ways. They must not name different winners."""
    winner = forfeit_winner(tokens)
    if winner and (as_words := read_tokens(text, sides, words_first=True)) != tokens:
        otherwise = forfeit_winner(as_words or ())
        if otherwise and not winner & otherwise:
            return None
    return winner


def _winner_by_play(tokens: Sequence[Token], ending: Ending | None) -> Who | None:
    """The winner to hold against the moves. `None` if the sentence does not say; empty if it says both."""
    mentions = [token for token in tokens if isinstance(token, frozenset)]
    numbers = [token for token in tokens if isinstance(token, int)]
    if not mentions:
        return None
    if winners := _winners_by_verb(tokens):
        return frozenset.intersection(*winners)
    if len(mentions) == len(numbers) == 2:
        return None if numbers[0] == numbers[1] else mentions[numbers.index(max(numbers))]
    if Word.WINS in tokens or Word.BEATS in tokens or Word.LOSES in tokens:
        if len(set(mentions)) > 1:
            return frozenset()
        won = Word.WINS in tokens or Word.BEATS in tokens
        return mentions[0] if won else opponent(mentions[0])
    if ending is Ending.BLOCKED and not numbers and Word.BY not in tokens:
        return None  # "pink blocked" could name the winner or the loser
    if len(set(mentions)) > 1:
        return mentions[0] if ending is Ending.CAPTURE and Word.BY not in tokens else None
    return mentions[0]


def _winners_by_verb(tokens: Sequence[Token]) -> list[Who]:
    """The winner according to each verb. A verb takes the player just before it, or else the one just after."""
    winners = []
    words = [
        token for token in tokens if token is Relation.PASSIVE or not (token is Word.BY or isinstance(token, Relation))
    ]
    taken = set()
    for index, verb in enumerate(words):
        if verb not in (Word.WINS, Word.BEATS, Word.LOSES, Relation.PASSIVE):
            continue
        for beside in (index - 1, index + 1):
            who = words[beside] if 0 <= beside < len(words) and beside not in taken else None
            if isinstance(who, frozenset):
                taken.add(beside)
                winners.append(who if verb in (Word.WINS, Word.BEATS) else opponent(who))  # "Ana was captured"
                break
    return winners
