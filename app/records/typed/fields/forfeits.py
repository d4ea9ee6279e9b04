"""Who won by a resignation or on time. No move can confirm it, so only wording that leaves no doubt counts.

A sentence is reduced to its shape, one letter to a token, and the shape is read from left to right as clauses.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from app.records.typed.fields.sides import Who, opponent
from app.records.typed.fields.words import Relation, Token, Word
from app.rules import Ending

# A player is P, a number is N and zero is 0. Any other word, such as "draw", is a doubt.
_LETTERS: dict[Token, str] = {
    Word.WINS: "W",
    Word.BEATS: "V",
    Word.LOSES: "L",
    Word.GIVES_UP: "G",
    Word.RUNS_OUT: "G",
    Word.RESIGNED: "Q",
    Word.TIMED_OUT: "Q",
    Word.TIME_ENDS: "E",
    Ending.RESIGNED: "R",
    Ending.TIMEOUT: "T",
    Word.BY: "b",
    Relation.FOR: "f",
    Relation.A: "a",
    Relation.AGAINST: "v",
    Relation.OF: "d",
    Relation.AND: "&",
    Relation.OPPONENT: "O",
    Relation.PASSIVE: "z",
    Relation.OWN: "'",
    Relation.LEFT: "x",
    Relation.MINUS: "x",
    Word.PAUSE: ",",
    Relation.DASH: "-",
    Relation.DOUBT: "?",
    Word.MATCH: "m",
}
_IDLE = re.compile(r"^[-,m]+|m|[-,](?=m*+[-,])|[fad](?![PO])|v(?![PN])|&(?![PWLGQ])|(?<=N)x(?=,)")


class _Says(Enum):
    """What a clause says of the first player in it."""

    WON = auto()
    LOST = auto()
    SCORED = auto()
    """The player has the points, or stands where a winner would. Enough only when no verb lacks its subject."""
    NOTHING = auto()
    TWO_THINGS = auto()


_NO_SUBJECT_AFTER = r"(?!N?(?:b[RT])?[-bdfa]?P)"
_CLAUSES = (
    (_Says.TWO_THINGS, r"\?"),
    (_Says.TWO_THINGS, r"P'?O|OdP"),  # Ana's opponent resigned
    (_Says.TWO_THINGS, r"P'?z"),  # Ana was conceded the round
    (_Says.TWO_THINGS, rf"(?:WP[LGQE]|[LGQE]P[WV]){_NO_SUBJECT_AFTER}"),  # resigned Ana wins
    (_Says.TWO_THINGS, rf"^P(?:[LGQE]&?W|W&[LGQ]|'[RT]W){_NO_SUBJECT_AFTER}"),  # Ben resigned and won
    (_Says.TWO_THINGS, r"P[LGQ]P(?!-?[WVN])"),  # Ana se rinde Ben
    (_Says.TWO_THINGS, r"[LGQE]-?P&P(?![WV])"),  # resigned: Ana and Ben
    (_Says.WON, r"^P-P-N-0,[QRT]W(?!P)"),  # Ana - Ben: 25-0 (resigned), on a line labelled Winner
    (_Says.NOTHING, r"P[&v]?P(?!')|P-P(?=[-,N0])"),  # Ana vs Ben
    (_Says.NOTHING, r"WbTdP"),  # victoria por tiempo de Ana: her win, or her time?
    (_Says.NOTHING, r"(?<!b)[RTQ]-?P(?=-?N)|(?<!b)[RT]-?P(?=,N)"),  # abandono Ben 25
    (_Says.NOTHING, r"O[LGQ]"),  # opponent resigned
    (_Says.WON, r"P'?[WV](?:P(?![-'WVLGQE]))?"),  # Ana wins; Ana beat Ben
    (_Says.LOST, r"P'?[LGQE]|aPE|P'[RT]"),  # Ben gave up; a Ben se le acabó el tiempo; Ben's resignation
    (_Says.LOST, r"P-[LGQE](?![bdfa]?P)"),  # Ben: resigns
    (_Says.WON, rf"P'?(?:[-,][GQ]|[-,N0bvRTx]|(?<=N)Q|O[GQ]|dO|P0)++W{_NO_SUBJECT_AFTER}"),  # Ana, on time, wins
    (_Says.LOST, rf"P[-,bRT]++L{_NO_SUBJECT_AFTER}"),  # Ben, on time, lost
    (_Says.WON, r"W(?:[df]|(?:[bv]?N)?(?:b[RT])?[bf]?)P(?!'O|'[RT])"),  # gana Ana; won on time by Ana
    (_Says.LOST, r"[LGQE](?:b[RT])?b?P(?!'O)"),  # se rinde Ben; lost on time by Ben
    (_Says.WON, r"W-P(?!'|[LGQE])"),  # winner: Ana
    (_Says.LOST, r"[LGQE]-P(?!'|-?[WV])"),  # loser: Ben
    (_Says.LOST, r"(?:[RT][bd]|Gd|E[adf])P(?!'O)"),  # abandono de Ben; se le acabó el tiempo a Ben
    (_Says.SCORED, r"(?:N(?:-0)?fP|(?<![WVP])NaP|^N(?:-0)?[-d]?P(?=[,b]))(?!['0LGQE])"),  # 25 points to Ana
    (_Says.SCORED, r"^f?P'?(?=[-,]?N|[-,]?b[RTQ]|vN(?:,?b?[RT]|,Q))|P(?=-?N)"),  # Ana 25; Ana by resignation
    (_Says.NOTHING, r"[Vvfa]P(?!')"),  # lost to Ana; ganó a Ben
)
_CLAUSE = re.compile("|".join(f"({pattern})" for _, pattern in _CLAUSES))
_LOOSE_END = re.compile("[WVLGExz]|&Q")


def forfeit_winner(tokens: Sequence[Token]) -> Who | None:
    """`None` if the sentence leaves any doubt; empty if it says both."""
    about_match = Word.MATCH in tokens
    tokens = _without_idle(tokens)
    shape = _shape(tokens)
    said: dict[_Says, list[Who]] = {says: [] for says in _Says}
    for clause in _CLAUSE.finditer(shape):
        says = _CLAUSES[(clause.lastindex or 0) - 1][0]
        if says is _Says.TWO_THINGS:
            return None
        said[says] += _players(tokens[clause.start() : clause.end()])[:1]
    winners = said[_Says.WON] + [opponent(who) for who in said[_Says.LOST]]
    scorers = [] if about_match and "N" in shape else _scorers(tokens, said[_Says.SCORED], decided=bool(winners))
    if not winners and (not scorers or _LOOSE_END.search(_CLAUSE.sub("", shape))):
        return None
    return frozenset.intersection(*winners, *scorers)


def _scorers(tokens: Sequence[Token], scored: list[Who], *, decided: bool) -> list[Who]:
    """Who won by the points. Only the winner of a round has any, so two scores above zero tell nothing."""
    players, numbers = _players(tokens), [token for token in tokens if isinstance(token, int)]
    if len(set(numbers) - {0}) > 1:
        return []
    if not decided and len(players) == len(numbers) == 2:  # Ana 0-25 Ben
        return [players[numbers.index(max(numbers))]] if numbers.count(0) == 1 else []
    return scored


def _players(tokens: Sequence[Token]) -> list[Who]:
    return [token for token in tokens if isinstance(token, frozenset)]


def _shape(tokens: Sequence[Token]) -> str:
    return "".join(map(_letter, tokens))


def _letter(token: Token) -> str:
    if isinstance(token, int):
        return "N" if token else "0"
    return "P" if isinstance(token, frozenset) else _LETTERS.get(token, "?")


def _without_idle(tokens: Sequence[Token]) -> list[Token]:
    """Without repeated marks, and without the small words that bear on no player."""
    idle = {index for found in _IDLE.finditer(_shape(tokens)) for index in range(*found.span())}
    return [token for index, token in enumerate(tokens) if index not in idle]
