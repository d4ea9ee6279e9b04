"""Lines with no label: the rest of a wrapped field, a field without its label, or just talk."""

import re
from dataclasses import replace

from app.records.folding import fold, says_nothing
from app.records.typed.fields.claims import Claim, read_claim, read_start
from app.records.typed.fields.dates import date_readings
from app.records.typed.fields.labels import CARDINAL, ORDINAL, Field
from app.records.typed.fields.layouts import count_tiles, is_tiles, repeats_a_layout, resembles_tiles
from app.records.typed.fields.moves import count_squares, is_moves, opens_with_square
from app.records.typed.fields.sides import SEAT_WORDS, Sides, names_with_colours
from app.records.typed.fields.words import FORFEITS, names_a_forfeit, speaks_of_play
from app.records.typed.statements import Statement
from app.rules import SQUARES, Ending, Seat
from app.rules.squares import SIDE

_IGNORED = (Field.NOTE, Field.MAIL)
_ONE_VALUE = (Field.STARTER, Field.SETTER, Field.RESULT, Field.WINNER, Field.ENDING, Field.SCORE, Field.RESIGNED)
_MATCH = r"(?:match|game|partida|partido|juego)"
_ANOTHER_MATCH = re.compile(
    rf"[\W_]*+(?:rematch|revancha|{_MATCH} ?#?(?!1\b){CARDINAL}|(?:{ORDINAL}|new|next|another|otra|nueva) {_MATCH})"
    r"(?:$| ?[^\w ])"
)
_ROUND_NUMBER = re.compile(rf"\b(?:round|ronda) ?{CARDINAL}")
_ROUND = re.compile(r"\b(?:round|ronda)\b")
_MOVE_NUMBER = re.compile(r"[\W_]*+[0-9]{1,2}[.)][\W_]*+")
_SHORT_NUMBER = re.compile(r"(?<![0-9:/.-])[0-9]{1,2}(?![0-9:/])")
_COLOUR_LABEL = re.compile(rf"\b(?:{'|'.join(SEAT_WORDS)})\)? ?[:=] ?\w")
_LENGTH = re.compile(
    rf"\b(?:{CARDINAL} (?:rounds|rondas)|(?:best of|mejor de) {CARDINAL}|(?:rounds|rondas)\b[^:]{{0,30}}:)"
)
_CLOCK = re.compile(r"\W*+(?:time|clock|reloj)\b")
_SCRAP = re.compile(r"[a-e] ?[0-9]|\A\W*+[a-e]\W*+\Z")
_FEWEST_TILES = 15


class LooseLines:
    """Gives each loose line its field, and drops what is plainly no part of the match.

    A line that is still `LOOSE` afterwards may be part of the match and cannot be read. A line that carries on a
    layout or a list of moves has that field with no `text`.

    `sides` knows every name. `labelled` lacks those that come from the title, which do not make a remark suspect.
    """

    def __init__(self, statements: list[Statement], sides: Sides, labelled: Sides) -> None:
        self._statements = statements
        self._sides = sides
        self._labelled = labelled
        self._kept: list[Statement] = []
        self._tiles = 0
        self._in_signature = self._in_play = False
        self._title_end = next((statement.line for statement in statements if statement.field is Field.VERSION), 0)

    def resolved(self) -> list[Statement]:
        for index, statement in enumerate(self._statements):
            if statement.field is Field.SIGNATURE:
                self._in_signature = True
            elif statement.field is Field.LOOSE:
                self._resolve(statement, index)
            elif (
                statement.field is Field.NOTE
                and _CLOCK.match(fold(statement.text))
                and self._is_unknown_field(statement.text)
            ):
                self._resolve(statement.loosened(), index)  # "Time: pink ran out"
            elif statement.field not in _IGNORED:
                self._keep(statement)
        return self._kept

    def _keep(self, statement: Statement) -> None:
        if statement.field is Field.LAYOUT:
            tiles = len(SQUARES) if repeats_a_layout(statement.value) else count_tiles(statement.value)
            self._tiles = tiles + (0 if statement.text else self._tiles)
        self._in_play = self._in_play or statement.field in (Field.HEADING, Field.LAYOUT, Field.MOVES)
        self._in_signature = False
        self._kept.append(statement)

    def _resolve(self, statement: Statement, index: int) -> None:
        last = self._kept[-1] if self._kept else None
        open_field = last.field if last else None
        text = statement.text
        if open_field is Field.LAYOUT and self._carries_on_layout(statement):
            self._keep(replace(statement, field=Field.LAYOUT, text=""))
        elif self._in_play and self._is_moves(text, open_field):
            self._keep(replace(statement, field=Field.MOVES, text="" if open_field is Field.MOVES else text))
        elif self._opens_layout(index):
            self._keep(replace(statement, field=Field.LAYOUT))
        elif last and self._completes(last, statement):
            self._kept[-1] = replace(last, value=f"{last.value} {text.lstrip('> ')}".strip())
        elif self._in_play and _ANOTHER_MATCH.match(fold(text)):
            self._keep(replace(statement, field=Field.VERSION))
        elif self._in_play and (date_readings(text) or self._lists_players(text)):
            self._keep(replace(statement, field=Field.PLAYERS, sure=True))  # a header, if another round follows
        elif sentence := self._sentence(statement):
            self._keep(sentence)
        elif self._may_matter(statement):
            self._keep(statement)

    def _carries_on_layout(self, statement: Statement) -> bool:
        tiles = count_tiles(statement.text)
        if self._tiles >= len(SQUARES):  # a sixth row is kept, so that it is refused
            return is_tiles(statement.text) and tiles <= SIDE and not (statement.after_gap and tiles)
        if is_tiles(statement.text) or resembles_tiles(statement.text) or repeats_a_layout(statement.text):
            return True
        return not statement.after_gap and tiles <= SIDE + 1 and not opens_with_square(statement.text)

    def _is_moves(self, text: str, open_field: Field | None) -> bool:
        if self._in_signature:
            return is_moves(text, self._sides)
        if open_field is Field.MOVES and _MOVE_NUMBER.fullmatch(text):
            return True
        return opens_with_square(text) or is_moves(text, self._sides)

    def _opens_layout(self, index: int) -> bool:
        """Words such as "Sorry" are made of tile letters too, so a layout with no label needs several rows."""
        tiles = 0
        for statement in self._statements[index : index + SIDE]:
            if statement.field is not Field.LOOSE or not (is_tiles(statement.text) or resembles_tiles(statement.text)):
                break
            if not tiles and 0 < count_tiles(statement.text) < SIDE:
                break
            tiles += count_tiles(statement.text)
        return tiles >= _FEWEST_TILES

    def _completes(self, last: Statement, statement: Statement) -> bool:
        """Whether the line is the value of a label left bare, or the end of a wrapped result."""
        if last.field not in _ONE_VALUE or len(last.value) > 200:
            return False
        claim = read_claim(statement.text, self._sides)
        if says_nothing(last.value):
            return claim is not None or not statement.after_gap
        if statement.after_gap or claim is None or claim.about_match or len(claim.points) > 1:
            return False
        so_far = read_claim(last.value, self._sides)
        return last.field is Field.RESULT and not (claim.winner and so_far and so_far.winner)

    def _lists_players(self, text: str) -> bool:
        """As "Ana (orange) vs Ben (pink)" does, and "Ben (pink) surrendered to Ana (orange)" does not."""
        return len(names_with_colours(text)) == len(Seat) and not names_a_forfeit(text)

    def _sentence(self, statement: Statement) -> Statement | None:
        if read_start(statement.text, self._sides):
            return replace(statement, field=Field.STARTER)
        claim = read_claim(statement.text, self._sides)
        if claim is None or not (speaks_of_play(statement.text) or claim.points):
            return None
        if claim.ending is Ending.RESIGNED and claim.winner and (claim.about_match or not self._in_play):
            return self._resignation(statement, claim)
        if self._is_aside(statement) or not (claim.winner or claim.ending or claim.drawn or len(claim.points) <= 2):
            return None
        if not (claim.winner or speaks_of_play(statement.text)) and max(claim.points) > len(SQUARES) * 2:
            return None  # a telephone number
        is_result = claim.ending in FORFEITS or fold(statement.text).startswith("result")
        return replace(statement, field=Field.RESULT if is_result else Field.SCORE)

    def _resignation(self, statement: Statement, claim: Claim) -> Statement | None:
        """Above the rounds, "Ben gave up" is about the match. In a title it is not sure: it may only retell a round."""
        if not claim.about_match and _ROUND.search(fold(statement.text)):
            return None
        return replace(statement, field=Field.RESIGNED, sure=claim.about_match or not self._is_aside(statement))

    def _is_aside(self, statement: Statement) -> bool:
        """Whether the line is in the title or the signature, where people write freely."""
        return not self._kept or statement.line < self._title_end or self._in_signature

    def _may_matter(self, statement: Statement) -> bool:
        text, folded = statement.text, fold(statement.text)
        if count_squares(text) >= 2 or resembles_tiles(text) or is_moves(text, self._sides):
            return True
        if not self._labelled.named and _COLOUR_LABEL.search(folded):
            return True
        if self._is_aside(statement):
            return False
        if speaks_of_play(text) or _LENGTH.search(folded) or self._is_unknown_field(text):
            return True
        if self._kept[-1].field is Field.MOVES and not statement.after_gap and self._may_be_a_move(folded):
            return True
        return self._in_play and bool(
            count_squares(text)
            or _ROUND_NUMBER.search(folded)
            or (is_tiles(text) and text.isupper() and count_tiles(text) >= SIDE)
            or (self._labelled.mentioned_in(folded) and _SHORT_NUMBER.search(folded) and "@" not in text)
        )

    def _is_unknown_field(self, text: str) -> bool:
        """Whether a label that is not known introduces a player, as in "Opener: pink"."""
        value = fold(text).partition(":")[2].strip()
        return self._sides.at(value, 0) is not None and "@" not in value

    def _may_be_a_move(self, folded: str) -> bool:
        return _SCRAP.search(folded) is not None or self._labelled.mentioned_in(folded)
