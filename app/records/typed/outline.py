"""Sorting statements into rounds, with or without `Round` headings."""

from dataclasses import dataclass, field, replace

from app.records.folding import left_blank, says_nothing
from app.records.typed.fields.labels import NAMES, Field
from app.records.typed.fields.words import names_a_forfeit
from app.records.typed.places import Place, second_match, unclear_round
from app.records.typed.statements import Statement
from app.rules import MAX_ROUNDS, Malformed, phrase
from app.rules.phrases import excerpt

_STARTS = (Field.STARTER, Field.SETTER)
_IN_ROUND = (Field.LAYOUT, Field.MOVES, Field.RESULT, *_STARTS)


@dataclass(slots=True)
class RoundOutline:
    """The statements of one round, not yet checked against the rules."""

    number: int
    line: int
    headed: bool = False
    layout: list[Statement] = field(default_factory=list)
    starts: list[Statement] = field(default_factory=list)
    moves: list[Statement] = field(default_factory=list)
    result: list[Statement] = field(default_factory=list)
    scores: list[Statement] = field(default_factory=list)
    """Remarks on the score, which may be about this round or about the match so far."""

    @property
    def blank(self) -> bool:
        return all(says_nothing(statement.value) for statement in (*self.layout, *self.moves, *self.result))

    def place(self, statement: Statement | None = None) -> Place:
        return Place(statement.line if statement else self.line, self.number)


@dataclass(slots=True)
class Outline:
    rounds: list[RoundOutline] = field(default_factory=list)
    resigned: list[Statement] = field(default_factory=list)
    scores: list[Statement] = field(default_factory=list)
    """What the header says about the final score."""


def sort_into_rounds(statements: list[Statement]) -> Outline:
    return _Sorter(statements).sorted()


def _line_of_last_round(statements: list[Statement]) -> int:
    """The line of the last layout, or of the heading of a later round that was given up without one."""
    line = heading = 0
    for statement in statements:
        if statement.field is Field.HEADING:
            heading = statement.line
        elif statement.field is Field.LAYOUT and not says_nothing(statement.value):
            line = statement.line
        elif statement.field is Field.RESULT and not says_nothing(statement.value):
            line = max(line, heading)
    return line


class _Sorter:
    def __init__(self, statements: list[Statement]) -> None:
        self._statements = statements
        self._draft = Outline()
        self._rounds = self._draft.rounds
        self._late_header: Statement | None = None
        self._last_start = _line_of_last_round(statements)

    def sorted(self) -> Outline:
        for index, statement in enumerate(self._statements):
            begun = self._begun
            match statement.field:
                case Field.LOOSE:
                    raise self._unreadable(statement)
                case Field.VERSION if begun:
                    raise second_match(statement.line)
                case Field.HEADING:
                    self._heading(statement, self._statements[index + 1 : index + 2])
                case Field.LAYOUT | Field.MOVES:
                    self._play(statement)
                case Field.STARTER | Field.SETTER if not left_blank(statement.value):
                    self._start(statement, self._statements[index + 1 : index + 2])
                case Field.RESIGNED if begun and self._is_about_round(statement, self._statements[index - 1]):
                    self._result(
                        replace(statement, field=Field.RESULT, value=f"{statement.value.rstrip('.,;')} gave up")
                    )
                case Field.RESIGNED:
                    self._draft.resigned.append(statement)
                case Field.RESULT | Field.WINNER | Field.ENDING | Field.SCORE if not says_nothing(statement.value):
                    self._result(statement)
                case _ if (
                    begun and statement.sure and statement.field in (*NAMES, Field.PLAYERS, Field.DATE, Field.ROUNDS)
                ):
                    self._late_header = self._late_header or statement
        return self._draft

    @property
    def _begun(self) -> bool:
        """Whether the header is over. A result above the first round does not end it."""
        return len(self._rounds) > 1 or any(
            not first.blank and (first.headed or first.layout or first.moves) for first in self._rounds
        )

    def _is_about_round(self, resigned: Statement, before: Statement) -> bool:
        """Whether only a round was given up: play goes on, or the line is "Result: resigned: Ben"."""
        is_the_result = before.field is Field.RESULT and before.line == resigned.line and says_nothing(before.value)
        return is_the_result or resigned.line < self._last_start

    def _open(self, statement: Statement, *, headed: bool = False) -> RoundOutline:
        if self._late_header and not (headed and statement.value):
            raise second_match(self._late_header.line)
        number = len(self._rounds) + 1
        if number > MAX_ROUNDS:
            raise Place(statement.line, number).illegal(
                "bad_rounds", phrase("A match has from 1 to %(most)s rounds.", most=MAX_ROUNDS)
            )
        if not headed and self._rounds and self._rounds[-1].headed:
            raise Place(statement.line, number - 1).malformed(
                "bad_record",
                phrase(
                    "This round already has a line like this. If a new round starts here, put “Round %(next)s” above"
                    " it. If it is a second match, import it by itself.",
                    next=number,
                ),
            )
        self._rounds.append(RoundOutline(number, statement.line, headed))
        return self._rounds[-1]

    def _current(self, statement: Statement) -> RoundOutline:
        return self._rounds[-1] if self._rounds else self._open(statement)

    def _heading(self, statement: Statement, following: list[Statement]) -> None:
        given = len(self._rounds)
        current = self._rounds[-1] if given else None
        number = int(statement.value) if statement.value else given + 1
        if current and given == 1 and not current.headed and not current.moves and statement.value in ("", "1"):
            # What stands above the first heading belongs to round 1, apart from the result of the match.
            self._draft.scores += current.result + current.scores
            current.result, current.scores = [], []
            current.headed, current.line = True, statement.line
        elif number == given + 1:
            self._open(statement, headed=True)
        elif number == given and following and following[0].line == statement.line and following[0].field in _IN_ROUND:
            return  # "Round 1 layout: …", then "Round 1 moves: …"
        elif number == 1:
            raise second_match((self._late_header or statement).line)
        else:
            raise Place(statement.line).malformed(
                "bad_rounds",
                phrase(
                    "This says round %(found)s, but round %(wanted)s comes next. Is a round missing or misnumbered?",
                    found=number,
                    wanted=given + 1,
                ),
            )

    def _play(self, statement: Statement) -> None:
        current = self._current(statement)
        if statement.text and self._belongs_to_next(current, statement):
            current = self._open(statement)
        (current.layout if statement.field is Field.LAYOUT else current.moves).append(statement)

    @staticmethod
    def _belongs_to_next(current: RoundOutline, statement: Statement) -> bool:
        if not (current.headed or current.layout or current.moves):
            return any(names_a_forfeit(said.value) for said in current.result)
        if statement.field is Field.LAYOUT:
            return bool(current.layout)
        # A second line of moves carries on the first, unless this record puts moves above layouts.
        return bool(current.moves and current.layout) and current.moves[0].line < current.layout[0].line

    def _start(self, statement: Statement, following: list[Statement]) -> None:
        current = self._current(statement)
        if (
            not current.headed
            and (current.moves or current.result)
            and self._starts_next(current, statement, following)
        ):
            current = self._open(statement)
        current.starts.append(statement)

    def _starts_next(self, current: RoundOutline, statement: Statement, following: list[Statement]) -> bool:
        """With no headings, whether a starter that stands after one round's moves belongs to the next round."""
        if any(start.field is statement.field for start in current.starts):
            return True
        if not following or following[0].field is not Field.LAYOUT or not current.layout:
            return False
        if statement.after_gap != following[0].after_gap:
            return statement.after_gap
        if self._statements[-1].field in _STARTS:
            return False
        raise unclear_round(current.place(statement))

    def _result(self, statement: Statement) -> None:
        if statement.field is Field.WINNER:
            statement = replace(statement, value=f"{statement.value} wins,")
        if not self._rounds and statement.field is not Field.RESULT:
            self._draft.scores.append(statement)
            return
        current = self._current(statement)
        has_result = any(said.field in (Field.RESULT, statement.field) for said in current.result)
        if statement.field is Field.RESULT and has_result and not current.headed and names_a_forfeit(statement.value):
            unmarked = statement.value == statement.text and not statement.after_gap
            if unmarked and any(names_a_forfeit(said.value) for said in current.result):
                raise unclear_round(current.place(statement))  # the same result in other words, or the next round's?
            self._open(statement).result.append(statement)
        elif statement.field is Field.SCORE or (has_result and statement.field is not Field.ENDING):
            current.scores.append(statement)
        else:
            current.result.append(statement)

    def _unreadable(self, statement: Statement) -> Malformed:
        return Place(statement.line, len(self._rounds) or None).malformed(
            "bad_record",
            phrase(
                "“%(text)s” may be part of the match, but it is not clear how. Start the line with “Layout:”,"
                " “Starter:”, “Moves:” or “Result:”, or with “Note:” if it is only a remark.",
                text=excerpt(statement.text),
            ),
        )
