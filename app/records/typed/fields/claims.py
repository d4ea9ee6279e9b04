"""What a sentence such as "gana rosa 21 (captura)" or "Ana starts" says."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import TypeAlias

from app.records.folding import any_of, fold, listed
from app.records.typed.fields.sides import NAMELESS, Sides, Who
from app.rules import Ending, Seat


class _Word(Enum):
    WINS = auto()
    LOSES = auto()
    GIVES_UP = auto()
    RUNS_OUT = auto()
    STARTS = auto()
    DRAW = auto()
    UNFINISHED = auto()
    MATCH = auto()
    BY = auto()
    PAUSE = auto()
    FILLER = auto()


_Token: TypeAlias = _Word | Ending | Who | int

_VOCABULARY: dict[_Word | Ending, str] = {
    _Word.WINS: """wins, win, won, winner, beat, beats, victory, gana, gano, ganado, ganador, ganadora, vence, vencio,
        vencedor, vencedora, victoria""",
    _Word.LOSES: "loses, lose, lost, loser, pierde, perdio, perdido, perdedor, perdedora",
    _Word.GIVES_UP: """resigned, resigns, gave up, gives up, quit, quits, conceded, concedes, surrendered, surrenders,
        forfeited, forfeits, rinde, rindio, rendido, rendida, abandona, abandonado, retira, retiro, abandono de""",
    _Word.RUNS_OUT: """timed out, times out, out of time, sin tiempo, acabo el tiempo, acaba el tiempo,
        agoto el tiempo, agota el tiempo""",
    _Word.STARTS: """starts, started, start, starter, starting, begins, began, first, empieza, empezo, comienza,
        comenzo, sale, salio, inicia, inicio, primero, primera""",
    _Word.DRAW: "draw, drawn, tie, tied, empate, empatados, tablas",
    _Word.UNFINISHED: """unfinished, not finished, in progress, ongoing, incomplete, to be continued, pending, none,
        sin terminar, sin acabar, no terminada, inacabada, incompleta, en curso, en juego, pendiente""",
    _Word.MATCH: "match, overall, total, totals, final, partida, partido",
    _Word.BY: "by, on, por",
    _Word.FILLER: """points, point, pts, pt, tiles, tile, with, to, for, the, a, an, and, is, was, has, got, gets, ran,
        runs, goes, went, left, against, vs, scores, scored, score, result, round, game, this, pawn, player, same,
        opponent, puntos, punto, ptos, piezas, con, para, el, la, y, de, del, es, ha, se, le, queda, quedo, contra,
        resultado, ronda, esta, ficha, jugador, jugadora, mismo, rival""",
    Ending.CAPTURE: """capture, captures, captured, capturing, caught, catches, captura, capturo, capturada,
        capturado, come, comio""",
    Ending.COLOUR: "colour, color, colours, colors, colour match, color match, matching colour, matching color",
    Ending.BLOCKED: """blocked, block, blocks, blocking, stuck, trapped, no moves, bloqueo, bloquea, bloqueado,
        bloqueada, sin movimientos, sin jugadas""",
    Ending.RESIGNED: "resignation, resign, forfeit, abandono, rendicion, retirada, renuncia",
    Ending.TIMEOUT: "timeout, time out, time, tiempo, tiempo agotado",
}
_MEANINGS = {words.replace(" ", ""): meaning for meaning, text in _VOCABULARY.items() for words in listed(text)}
_KNOWN = re.compile(any_of(words for text in _VOCABULARY.values() for words in listed(text)))
_WHEN = re.compile(
    r"(?:(?:in|on|at|en) (?:la )?)?(?:round|ronda|move|jugada) [0-9]{1,2}\b"
    r"|(?:in|after|en|tras) [0-9]{1,2} (?:moves|jugadas|movimientos)\b"
)
_OTHER = re.compile(r"(?P<number>[0-9]{1,3}(?![0-9]))|(?P<pause>[(\[,;.])|[\W_]")
_ENDING_VERBS = {_Word.GIVES_UP: Ending.RESIGNED, _Word.RUNS_OUT: Ending.TIMEOUT}
_EVERYDAY = frozenset(listed("time, tiempo, first, primero, primera, start, sale, victoria, colour, color, tie, block"))
_TELLING = re.compile(
    r"(?<![^\W\d_])"
    + any_of(
        words
        for meaning in (_Word.WINS, _Word.LOSES, _Word.STARTS, _Word.DRAW, *_ENDING_VERBS, *Ending)
        for words in listed(_VOCABULARY[meaning])
        if words not in _EVERYDAY
    )
)
_LONGEST_SENTENCE = 300
FORFEITS = (Ending.RESIGNED, Ending.TIMEOUT)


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


def speaks_of_play(text: str) -> bool:
    """Whether the text has a word about starting, winning or giving up."""
    return _TELLING.search(fold(text)) is not None


def names_a_forfeit(text: str) -> bool:
    meanings = (_meaning(words) for words in _TELLING.findall(fold(text)))
    return any(meaning in (*FORFEITS, *_ENDING_VERBS) for meaning in meanings)


def read_player(text: str, sides: Sides) -> Who | None:
    """The one player in text such as "pink", "Ben (pink)" or "empieza Ana"."""
    tokens = _tokens(text, sides) or []
    mentions = [token for token in tokens if isinstance(token, frozenset)]
    harmless = (_Word.STARTS, _Word.GIVES_UP, _Word.MATCH, _Word.BY, _Word.PAUSE)
    if mentions and all(token in mentions or token in harmless for token in tokens):
        return frozenset.intersection(*mentions) or None
    return None


def read_start(text: str, sides: Sides) -> Who | None:
    """The player who starts, if that is what the sentence is about."""
    tokens = _tokens(text, sides) or []
    return read_player(text, sides) if _Word.STARTS in tokens and _Word.GIVES_UP not in tokens else None


def read_claim(text: str, sides: Sides) -> Claim | None:
    """`None` when a word is unknown or the sentence contradicts itself."""
    tokens = _tokens(text, sides)
    if tokens is None or _Word.STARTS in tokens:
        return None
    endings = {token for token in tokens if isinstance(token, Ending)}
    endings |= {ending for verb, ending in _ENDING_VERBS.items() if verb in tokens}
    ending = next(iter(endings), None)
    winner = _winner(tokens, ending)
    if len(endings) > 1 or winner == frozenset():
        return None
    numbers = [token for token in tokens if isinstance(token, int)]
    bare = len([token for token in tokens if token not in (_Word.PAUSE, _Word.MATCH)]) == 2
    return Claim(
        winner,
        ending,
        tuple(sorted({number for number in numbers if number or len(numbers) == 1}, reverse=True)),
        drawn=_Word.DRAW in tokens,
        unfinished=_Word.UNFINISHED in tokens,
        about_match=_Word.MATCH in tokens,
        tally=numbers[0] if bare and winner and numbers else None,
    )


def _meaning(words: str) -> _Word | Ending:
    return _MEANINGS[re.sub("[ _-]", "", words)]


@lru_cache(maxsize=8)  # a loose line is asked several questions in a row
def _tokens(text: str, sides: Sides) -> list[_Token] | None:
    folded = " ".join(fold(text).split())
    if len(folded) > _LONGEST_SENTENCE:
        return None
    # The format's own wording keeps its meaning even if a player is called "21" or "pink wins".
    if re.fullmatch(r"(?:orange|pink)(?: wins [0-9]+ \([a-z]+\))?", folded):
        sides = NAMELESS
    tokens: list[_Token] = []
    index = 0
    while index < len(folded):
        if folded[index] == " ":
            index += 1
        elif mention := sides.at(folded, index):
            who, index = mention
            # "Ben (pink)" is one mention.
            before = next((token for token in reversed(tokens) if token is not _Word.PAUSE), None)
            if isinstance(before, frozenset) and before & who:
                del tokens[len(tokens) - 1 - tokens[::-1].index(before) :]
                who &= before
            tokens.append(who)
        elif found := _WHEN.match(folded, index):
            index = found.end()
        elif found := _KNOWN.match(folded, index):
            meaning, index = _meaning(found[0]), found.end()
            if meaning is not _Word.FILLER:
                tokens.append(meaning)
        elif found := _OTHER.match(folded, index):
            index = found.end()
            if found.lastgroup:
                tokens.append(int(found[0]) if found["number"] else _Word.PAUSE)
        else:
            return None
    return tokens


def _winner(tokens: list[_Token], ending: Ending | None) -> Who | None:
    """`None` if the sentence does not say; empty if it says both."""
    mentions = [token for token in tokens if isinstance(token, frozenset)]
    numbers = [token for token in tokens if isinstance(token, int)]
    if not mentions:
        return None
    if verdicts := _verdicts(tokens):
        return frozenset.intersection(*verdicts)
    if len(mentions) == len(numbers) == 2:
        return None if numbers[0] == numbers[1] else mentions[numbers.index(max(numbers))]
    if _Word.WINS in tokens or _Word.LOSES in tokens:
        if len(mentions) > 1:
            return frozenset()
        return mentions[0] if _Word.WINS in tokens else _opponent(mentions[0])
    if ending in (*FORFEITS, Ending.BLOCKED) and not numbers and _Word.BY not in tokens:
        return None  # "pink (resigned)" and "pink blocked" could name the winner or the loser
    if len(mentions) > 1:
        return mentions[0] if ending is Ending.CAPTURE and _Word.BY not in tokens else None
    if tokens[:3] == [ending, _Word.BY, mentions[0]] and ending is Ending.RESIGNED:
        return _opponent(mentions[0])
    return mentions[0]


def _verdicts(tokens: list[_Token]) -> list[Who]:
    """The winner according to each verb. A verb takes the player just before it, or else the one just after."""
    verdicts = []
    words = [token for token in tokens if token is not _Word.BY]
    taken = set()
    for index, verb in enumerate(words):
        if verb not in (_Word.WINS, _Word.LOSES, *_ENDING_VERBS):
            continue
        for beside in (index - 1, index + 1):
            who = words[beside] if 0 <= beside < len(words) and beside not in taken else None
            if isinstance(who, frozenset):
                taken.add(beside)
                verdicts.append(who if verb is _Word.WINS else _opponent(who))
                break
    return verdicts


def _opponent(who: Who) -> Who:
    return frozenset(seat.other for seat in Seat if seat in who)
