"""The fields of a record, what people call them, and the small numbers that go with those names."""

import re
from enum import Enum, auto

from app.records.folding import any_of, listed


class Field(Enum):
    VERSION = auto()
    ORANGE = auto()
    PINK = auto()
    PLAYERS = auto()
    DATE = auto()
    ROUNDS = auto()
    RESIGNED = auto()
    HEADING = auto()
    LAYOUT = auto()
    STARTER = auto()
    SETTER = auto()
    MOVES = auto()
    RESULT = auto()
    WINNER = auto()
    ENDING = auto()
    SCORE = auto()
    MAIL = auto()
    """A header that a mail program adds."""
    NOTE = auto()
    SIGNATURE = auto()
    """The `--` line above a signature."""
    LOOSE = auto()
    """A line with no label. What it means depends on the lines around it."""


NAMES = (Field.ORANGE, Field.PINK)

_LABELS = {
    Field.ORANGE: "orange, orange player, orange pawn, naranja, jugador naranja, jugadora naranja, ficha naranja",
    Field.PINK: "pink, pink player, pink pawn, rosa, jugador rosa, jugadora rosa, ficha rosa",
    Field.PLAYERS: """players, player 1, player 2, names, jugadores, jugadoras, jugador 1, jugador 2, jugadora 1,
        jugadora 2, nombres""",
    Field.DATE: "date, dated, day, when, played, played on, date played, fecha, dia",
    Field.ROUNDS: """rounds, number of rounds, no of rounds, no. of rounds, total rounds, rondas, numero de rondas,
        no de rondas, n.o de rondas, n° de rondas, total de rondas""",
    Field.RESIGNED: """resigned, resigns, resignation, gave up, abandono, abandona, rendicion, rendido, rendida,
        se rinde, se rindio, se retira, retirada, retirado, renuncia""",
    Field.LAYOUT: "layout, lay out, board, tiles, tablero, disposicion, distribucion, piezas",
    Field.STARTER: """starter, starts, started, start, started by, first, first player, starting player, who starts,
        goes first, empieza, empezo, comienza, comenzo, sale, inicia, inicio, primero, quien empieza, primer jugador,
        jugador inicial, first move, primer turno, salida, abre, opens, inicial""",
    Field.SETTER: "setter, laid by, set by, coloca",
    Field.MOVES: "moves, move, plays, move list, jugadas, jugada, movimientos, movidas",
    Field.RESULT: "result, results, outcome, resultado, resultados",
    Field.WINNER: "winner, won by, wins, ganador, ganadora, gana, gano, vencedor, vencedora",
    Field.ENDING: "ending, won with, reason, motivo",
    Field.SCORE: """score, scores, points, total, totals, final, final score, total score, final result, match result,
        puntos, puntuacion, marcador, totales, puntuacion final, marcador final, resultado final""",
    Field.MAIL: "from, to, cc, bcc, subject, sent, reply to, de, para, asunto, enviado, enviado el",
    Field.NOTE: """note, notes, comment, comments, title, event, place, site, time, clock, ps, nota, notas, comentario,
        comentarios, titulo, evento, lugar, hora, reloj, pd""",
}
_FIELDS = {label.replace(" ", ""): field for field, text in _LABELS.items() for label in listed(text)}
_OFTEN_MISTYPED = listed(
    "orange, naranja, fecha, rounds, rondas, layout, tablero, starter, empieza, moves, jugadas, movimientos, result,"
    "resultado, resigned"
)
_PADDING = frozenset(
    listed(
        """s, name, player, pawn, colour, color, the, of, to, who, went, match, game, play, played, agreed, 1, 2,
        nombre, jugador, jugadora, ficha, el, la, las, de, del, quien, partida, juego, acordadas, inicial"""
    )
)
_OTHER_WORDS = frozenset(listed("round, ronda, range, movies, loves, hecha"))

LABEL = any_of(label for text in _LABELS.values() for label in listed(text))
INNER_LABEL = any_of(
    label for field, text in _LABELS.items() if field not in (Field.MAIL, Field.NOTE) for label in listed(text)
)
"""The labels that are looked for in the middle of a line."""


def field_called(label: str) -> Field:
    """The field for folded text that `LABEL` matched."""
    return _FIELDS[label.replace(" ", "").replace("-", "").replace("_", "")]


def field_described(label: str) -> Field | None:
    """The field in a wordier label, such as "Fecha de la partida" or "Player 1 (orange)"."""
    words = [word for word in re.findall(r"\w+", label) if word not in _PADDING]
    if len(words) != 1:
        return None
    field = _FIELDS.get(words[0]) or _field_mistyped(words[0])
    return (
        None if field in (Field.MAIL, Field.NOTE, Field.SCORE, Field.RESULT, Field.WINNER) and " " in label else field
    )


def _field_mistyped(word: str) -> Field | None:
    """The one field whose label is a single slip of the finger away."""
    fields = {_FIELDS[label] for label in _OFTEN_MISTYPED if _one_slip(word, label)}
    return fields.pop() if len(fields) == 1 and word not in _OTHER_WORDS else None


def _one_slip(typed: str, label: str) -> bool:
    if abs(len(typed) - len(label)) > 1:
        return False
    same = next((index for index, (a, b) in enumerate(zip(typed, label, strict=False)) if a != b), None)
    if same is None:
        return True
    one, other = typed[same:], label[same:]
    return other in (one[1:], one[1::-1] + one[2:]) or other[1:] in (one, one[1:])


# Small numbers, as in “Round two” or “3ª fila”.

_CARDINALS = listed(
    """one uno una, two dos, three tres, four cuatro, five cinco, six seis, seven siete, eight ocho, nine nueve,
    ten diez, eleven once, twelve doce, thirteen trece, fourteen catorce, fifteen quince, sixteen dieciseis,
    seventeen diecisiete, eighteen dieciocho, nineteen diecinueve, twenty veinte"""
)
_ORDINALS = listed(
    """first primera primero primer, second segunda segundo, third tercera tercero, fourth cuarta cuarto,
    fifth quinta quinto, sixth sexta sexto, seventh septima septimo, eighth octava octavo, ninth novena noveno,
    tenth decima decimo"""
)
_ROMAN = listed("i, ii, iii, iv, v, vi, vii, viii, ix, x, xi, xii, xiii, xiv, xv, xvi, xvii, xviii, xix, xx")


def _numbered(spellings: list[str]) -> dict[str, int]:
    return {word: number for number, words in enumerate(spellings, 1) for word in words.split()}


_VALUES = _numbered(_CARDINALS) | _numbered(_ORDINALS) | _numbered(_ROMAN)

FIGURES = r"[0-9]{1,4}(?![0-9])"
CARDINAL = f"(?:{FIGURES}|{any_of(_numbered(_CARDINALS))})"
ORDINAL = rf"(?:{FIGURES}(?:st|nd|rd|th|\.?[ao°]|ra|era|da)|{any_of(_numbered(_ORDINALS))})"
ROMAN = any_of(_ROMAN)


def value_of(text: str) -> int:
    """The number in folded text that one of the patterns above matched."""
    return _VALUES.get(text) or int("".join(filter(str.isdigit, text)))
