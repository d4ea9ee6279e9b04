"""The words of a sentence about play, in English or Spanish, as tokens."""

import re
from enum import Enum
from functools import lru_cache
from typing import TypeAlias

from app.records.folding import any_of, fold, listed
from app.records.typed.fields.sides import NAMELESS, Sides, Who
from app.rules import Ending


class Word(Enum):
    WINS = "wins"
    BEATS = "beats"
    LOSES = "loses"
    GIVES_UP = "gives up"
    RESIGNED = "resigned"
    """A verb in "Ben resigned", and the name of an ending in "Ana 25 (resigned)". So is `TIMED_OUT`."""
    RUNS_OUT = "runs out of time"
    TIMED_OUT = "timed out"
    TIME_ENDS = "se acaba el tiempo"
    STARTS = "starts"
    DRAW = "draw"
    UNFINISHED = "unfinished"
    MATCH = "match"
    BY = "by"
    PAUSE = ","
    FILLER = "the"


class Relation(Enum):
    """A small word or a mark that says how a player stands to the rest of the sentence."""

    FOR = "for"
    A = "a"
    AGAINST = "against"
    OF = "of"
    AND = "and"
    OPPONENT = "opponent"
    LEFT = "left"
    PASSIVE = "was"
    OWN = "'s"
    DASH = "-"
    MINUS = "minus"
    DOUBT = "?"


Token: TypeAlias = Word | Relation | Ending | Who | int

_VOCABULARY: dict[Word | Relation | Ending, str] = {
    Word.WINS: """wins, win, won, winner, victory, gana, gano, ganado, ganador, ganadora, vence, vencio, vencedor,
        vencedora, victoria""",
    Word.BEATS: "beat, beats",
    Word.LOSES: "loses, lose, lost, loser, pierde, perdio, perdido, perdedor, perdedora",
    Word.GIVES_UP: """resigns, gave up, gives up, given up, quit, quits, conceded, concedes, surrendered, surrenders,
        forfeited, forfeits, rinde, rindio, rendido, rendida, abandona, abandonado, retira, retiro, renuncio""",
    Word.RESIGNED: "resigned",
    Word.RUNS_OUT: """times out, ran out of time, runs out of time, run out of time, queda sin tiempo,
        quedo sin tiempo, quedado sin tiempo""",
    Word.TIMED_OUT: "timed out, out of time, sin tiempo",
    Word.TIME_ENDS: "acabo el tiempo, acaba el tiempo, agoto el tiempo, agota el tiempo",
    Word.STARTS: """starts, started, start, starter, starting, begins, began, first, empieza, empezo, comienza,
        comenzo, sale, salio, inicia, inicio, primero, primera""",
    Word.DRAW: "draw, drawn, tie, tied, empate, empatados, tablas",
    Word.UNFINISHED: """unfinished, not finished, in progress, ongoing, incomplete, to be continued, pending, none,
        sin terminar, sin acabar, no terminada, inacabada, incompleta, en curso, en juego, pendiente""",
    Word.MATCH: "match, overall, total, totals, final, partida, partido",
    Word.BY: "by, on, por",
    Word.FILLER: """points, point, pts, pt, tiles, tile, the, an, is, was, has, got, gets, ran, runs, goes, went,
        scores, scored, score, result, round, game, this, pawn, player, same, puntos, punto, ptos, piezas, el, la, es,
        ha, se, le, queda, quedo, resultado, ronda, esta, ficha, jugador, jugadora, mismo""",
    Relation.FOR: "for, to, para",
    Relation.A: "a",
    Relation.AGAINST: "against, vs, with, contra, con",
    Relation.OF: "of, de, del",
    Relation.AND: "and, y",
    Relation.OPPONENT: "opponent, rival",
    Relation.LEFT: "left",
    Ending.CAPTURE: """capture, captures, captured, capturing, caught, catches, captura, capturo, capturada,
        capturado, come, comio""",
    Ending.COLOUR: "colour, color, colours, colors, colour match, color match, matching colour, matching color",
    Ending.BLOCKED: """blocked, block, blocks, blocking, stuck, trapped, no moves, bloqueo, bloquea, bloqueado,
        bloqueada, sin movimientos, sin jugadas""",
    Ending.RESIGNED: "resignation, resign, forfeit, abandono, rendicion, retirada, renuncia",
    Ending.TIMEOUT: "timeout, time out, time, tiempo, tiempo agotado",
}
FORFEITS = (Ending.RESIGNED, Ending.TIMEOUT)
ENDING_VERBS = {
    **dict.fromkeys((Word.GIVES_UP, Word.RESIGNED), Ending.RESIGNED),
    **dict.fromkeys((Word.RUNS_OUT, Word.TIMED_OUT, Word.TIME_ENDS), Ending.TIMEOUT),
}
_MEANINGS = {words.replace(" ", ""): meaning for meaning, text in _VOCABULARY.items() for words in listed(text)}
_KNOWN = re.compile(any_of(words for text in _VOCABULARY.values() for words in listed(text)))
_PASSIVE = re.compile(
    r"(?:was|is|got|gets|es|fue|esta|queda|quedo) (?=(?:beat|conceded|surrendered|forfeited|captured|caught|blocked"
    r"|trapped|stuck|(?:gan|abandon|captur|bloque)ad[oa])\b)"
)
_PAST_OF_ABANDONAR = re.compile("(?<!por )abandon(?:ó|o\u0301)", re.IGNORECASE)
_WHEN = re.compile(
    r"(?:(?:in|on|at|en) (?:la )?)?(?:round|ronda|move|jugada) [0-9]{1,2}\b"
    r"|(?:in|after|en|tras) [0-9]{1,2} (?:moves|jugadas|movimientos)\b"
)
_NUMBER = re.compile(r"[0-9]{1,3}(?![0-9])")
_MINUS = re.compile(r"(?<![^ (])-(?=[0-9])")
_MARKS: dict[str, Word | Relation] = {
    **dict.fromkeys("([,;.", Word.PAUSE),
    **dict.fromkeys("-:|/=", Relation.DASH),
    **dict.fromkeys("?¿", Relation.DOUBT),
    "&": Relation.AND,
}
_CLAUSE_END = re.compile(r" ?(?:[)\],;.]|$)")
_EVERYDAY = frozenset(listed("time, tiempo, first, primero, primera, start, sale, victoria, colour, color, tie, block"))
_TELLING = re.compile(
    r"(?<![^\W\d_])"
    + any_of(
        words
        for meaning in (Word.WINS, Word.BEATS, Word.LOSES, Word.STARTS, Word.DRAW, *ENDING_VERBS, *Ending)
        for words in listed(_VOCABULARY[meaning])
        if words not in _EVERYDAY
    )
)
_LONGEST_SENTENCE = 300


def speaks_of_play(text: str) -> bool:
    """Whether the text has a word about starting, winning or giving up."""
    return _TELLING.search(fold(text)) is not None


def names_a_forfeit(text: str) -> bool:
    meanings = (_meaning(words) for words in _TELLING.findall(fold(text)))
    return any(meaning in (*FORFEITS, *ENDING_VERBS) for meaning in meanings)


@lru_cache(maxsize=8)  # a loose line is asked several questions in a row
def read_tokens(text: str, sides: Sides, *, words_first: bool = False) -> tuple[Token, ...] | None:
    """`None` when a word is unknown. A name that is also a word, like Victoria, is the name unless `words_first`."""
    # Folding would make the verb "abandonó" the noun "abandono".
    folded = " ".join(fold(_PAST_OF_ABANDONAR.sub("abandona", text)).split())
    if len(folded) > _LONGEST_SENTENCE:
        return None
    # The format's own wording keeps its meaning even if a player is called "21" or "pink wins".
    if re.fullmatch(r"(?:orange|pink)(?: wins [0-9]+ \([a-z]+\))?", folded):
        sides = NAMELESS
    tokens: list[Token] = []
    index = 0
    while index < len(folded):
        if folded[index] == " ":
            index += 1
            continue
        mention = sides.at(folded, index)
        word = _word_at(folded, index) if words_first or not mention else None
        if mention and not (word and word[1] >= mention[1]):
            who, index = mention
            _add_mention(tokens, who, ends_clause=_CLAUSE_END.match(folded, index) is not None)
            if folded.endswith("'s", 0, index):
                tokens.append(Relation.OWN)
        elif word:
            token, index = word
            if token is not Word.FILLER:
                tokens.append(token)
        else:
            return None
    return tuple(tokens)


def _meaning(words: str) -> Word | Relation | Ending:
    return _MEANINGS[re.sub("[ _-]", "", words)]


def _word_at(folded: str, index: int) -> tuple[Token, int] | None:
    """The word, number or mark at this index, and where it ends."""
    if not folded[index].isalnum():
        return Relation.MINUS if _MINUS.match(folded, index) else _MARKS.get(folded[index], Word.FILLER), index + 1
    if found := _NUMBER.match(folded, index):
        return int(found[0]), found.end()
    if found := _WHEN.match(folded, index):
        return Word.FILLER, found.end()
    if found := _PASSIVE.match(folded, index):
        return Relation.PASSIVE, found.end()
    if found := _KNOWN.match(folded, index):
        return _meaning(found[0]), found.end()
    return None


def _add_mention(tokens: list[Token], who: Who, *, ends_clause: bool) -> None:
    """Make "Ben (pink)" one mention, but not "gana Rosa, Ben abandona", although "rosa" may mean Ben's pawn."""
    start = len(tokens) - 1
    while start >= 0 and tokens[start] in (Word.PAUSE, Relation.DASH, Relation.OWN):
        start -= 1
    before = tokens[start] if start >= 0 else None
    if isinstance(before, frozenset) and before & who:
        certain = len(before | who) == 1
        if certain or ends_clause or Word.PAUSE not in tokens[start:]:
            del tokens[start:]
            who &= before
    tokens.append(who)
