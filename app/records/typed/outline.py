"""Sorting entries into rounds, with or without `Round` headings."""

from dataclasses import dataclass, field, replace

from app.records.folding import left_blank, says_nothing
from app.records.typed.entries import Entry
from app.records.typed.fields.labels import NAMES, Field
from app.records.typed.fields.words import names_a_forfeit
from app.records.typed.places import Place, second_match, unclear_round
from app.rules import MAX_ROUNDS, Malformed, phrase
from app.text.phrases import excerpt

_STARTS = (Field.STARTER, Field.SETTER)
_IN_ROUND = (Field.LAYOUT, Field.MOVES, Field.RESULT, *_STARTS)


@dataclass(slots=True)
class RoundOutline:
    """The entries of one round, not yet checked against the rules."""

    number: int
    line: int
    headed: bool = False
    layout: list[Entry] = field(default_factory=list)
    starts: list[Entry] = field(default_factory=list)
    moves: list[Entry] = field(default_factory=list)
    result: list[Entry] = field(default_factory=list)
    scores: list[Entry] = field(default_factory=list)
    """Remarks on the score, which may be about this round or about the match so far."""

    @property
    def blank(self) -> bool:
        return all(says_nothing(entry.value) for entry in (*self.layout, *self.moves, *self.result))

    def place(self, entry: Entry | None = None) -> Place:
        return Place(entry.line if entry else self.line, self.number)


@dataclass(slots=True)
class Outline:
    rounds: list[RoundOutline] = field(default_factory=list)
    resigned: list[Entry] = field(default_factory=list)
    scores: list[Entry] = field(default_factory=list)
    """What the header says about the final score."""


def sort_into_rounds(entries: list[Entry]) -> Outline:
    return _Sorter(entries).sorted()


def _line_of_last_round(entries: list[Entry]) -> int:
    """The line of the last layout, or of the heading of a later round that was given up without one."""
    line = heading = 0
    for entry in entries:
        if entry.field is Field.HEADING:
            heading = entry.line
        elif entry.field is Field.LAYOUT and not says_nothing(entry.value):
            line = entry.line
        elif entry.field is Field.RESULT and not says_nothing(entry.value):
            line = max(line, heading)
    return line


class _Sorter:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._draft = Outline()
        self._rounds = self._draft.rounds
        self._late_header: Entry | None = None
        self._last_start = _line_of_last_round(entries)

    def sorted(self) -> Outline:
        for index, entry in enumerate(self._entries):
            begun = self._begun
            match entry.field:
                case Field.LOOSE:
                    raise self._unreadable(entry)
                case Field.VERSION if begun:
                    raise second_match(entry.line)
                case Field.HEADING:
                    self._heading(entry, self._entries[index + 1 : index + 2])
                case Field.LAYOUT | Field.MOVES:
                    self._play(entry)
                case Field.STARTER | Field.SETTER if not left_blank(entry.value):
                    self._start(entry, self._entries[index + 1 : index + 2])
                case Field.RESIGNED if begun and self._is_about_round(entry, self._entries[index - 1]):
                    self._result(replace(entry, field=Field.RESULT, value=f"{entry.value.rstrip('.,;')} gave up"))
                case Field.RESIGNED:
                    self._draft.resigned.append(entry)
                case Field.RESULT | Field.WINNER | Field.ENDING | Field.SCORE if not says_nothing(entry.value):
                    self._result(entry)
                case _ if begun and entry.sure and entry.field in (*NAMES, Field.PLAYERS, Field.DATE, Field.ROUNDS):
                    self._late_header = self._late_header or entry
        return self._draft

    @property
    def _begun(self) -> bool:
        """Whether the header is over. A result above the first round does not end it."""
        return len(self._rounds) > 1 or any(
            not first.blank and (first.headed or first.layout or first.moves) for first in self._rounds
        )

    def _is_about_round(self, resigned: Entry, before: Entry) -> bool:
        """Whether only a round was given up: play goes on, or the line is "Result: resigned: Ben"."""
        is_the_result = before.field is Field.RESULT and before.line == resigned.line and says_nothing(before.value)
        return is_the_result or resigned.line < self._last_start

    def _open(self, entry: Entry, *, headed: bool = False) -> RoundOutline:
        if self._late_header and not (headed and entry.value):
            raise second_match(self._late_header.line)
        number = len(self._rounds) + 1
        if number > MAX_ROUNDS:
            raise Place(entry.line, number).illegal(
                "bad_rounds", phrase("A match has from 1 to %(most)s rounds.", most=MAX_ROUNDS)
            )
        if not headed and self._rounds and self._rounds[-1].headed:
            raise Place(entry.line, number - 1).malformed(
                "bad_record",
                phrase(
                    "This round already has a line like this. If a new round starts here, put “Round %(next)s” above"
                    " it. If it is a second match, import it by itself.",
                    next=number,
                ),
            )
        self._rounds.append(RoundOutline(number, entry.line, headed))
        return self._rounds[-1]

    def _current(self, entry: Entry) -> RoundOutline:
        return self._rounds[-1] if self._rounds else self._open(entry)

    def _heading(self, entry: Entry, following: list[Entry]) -> None:
        given = len(self._rounds)
        current = self._rounds[-1] if given else None
        number = int(entry.value) if entry.value else given + 1
        if current and given == 1 and not current.headed and not current.moves and entry.value in ("", "1"):
            # What stands above the first heading belongs to round 1, apart from the result of the match.
            self._draft.scores += current.result + current.scores
            current.result, current.scores = [], []
            current.headed, current.line = True, entry.line
        elif number == given + 1:
            self._open(entry, headed=True)
        elif number == given and following and following[0].line == entry.line and following[0].field in _IN_ROUND:
            return  # "Round 1 layout: …", then "Round 1 moves: …"
        elif number == 1:
            raise second_match((self._late_header or entry).line)
        else:
            raise Place(entry.line).malformed(
                "bad_rounds",
                phrase(
                    "This says round %(found)s, but round %(wanted)s comes next. Is a round missing or misnumbered?",
                    found=number,
                    wanted=given + 1,
                ),
            )

    def _play(self, entry: Entry) -> None:
        current = self._current(entry)
        if entry.text and self._belongs_to_next(current, entry):
            current = self._open(entry)
        (current.layout if entry.field is Field.LAYOUT else current.moves).append(entry)

    @staticmethod
    def _belongs_to_next(current: RoundOutline, entry: Entry) -> bool:
        if not (current.headed or current.layout or current.moves):
            return any(names_a_forfeit(said.value) for said in current.result)
        if entry.field is Field.LAYOUT:
            return bool(current.layout)
        # A second line of moves carries on the first, unless this record puts moves above layouts.
        return bool(current.moves and current.layout) and current.moves[0].line < current.layout[0].line

    def _start(self, entry: Entry, following: list[Entry]) -> None:
        current = self._current(entry)
        if not current.headed and (current.moves or current.result) and self._starts_next(current, entry, following):
            current = self._open(entry)
        current.starts.append(entry)

    def _starts_next(self, current: RoundOutline, entry: Entry, following: list[Entry]) -> bool:
        """With no headings, whether a starter that stands after one round's moves belongs to the next round."""
        if any(start.field is entry.field for start in current.starts):
            return True
        if not following or following[0].field is not Field.LAYOUT or not current.layout:
            return False
        if entry.after_gap != following[0].after_gap:
            return entry.after_gap
        if self._entries[-1].field in _STARTS:
            return False
        raise unclear_round(current.place(entry))

    def _result(self, entry: Entry) -> None:
        if entry.field is Field.WINNER:
            entry = replace(entry, value=f"{entry.value} wins,")
        if not self._rounds and entry.field is not Field.RESULT:
            self._draft.scores.append(entry)
            return
        current = self._current(entry)
        has_result = any(said.field in (Field.RESULT, entry.field) for said in current.result)
        if entry.field is Field.RESULT and has_result and not current.headed and names_a_forfeit(entry.value):
            unmarked = entry.value == entry.text and not entry.after_gap
            if unmarked and any(names_a_forfeit(said.value) for said in current.result):
                raise unclear_round(current.place(entry))  # the same result in other words, or the next round's?
            self._open(entry).result.append(entry)
        elif entry.field is Field.SCORE or (has_result and entry.field is not Field.ENDING):
            current.scores.append(entry)
        else:
            current.result.append(entry)

    def _unreadable(self, entry: Entry) -> Malformed:
        return Place(entry.line, len(self._rounds) or None).malformed(
            "bad_record",
            phrase(
                "“%(text)s” may be part of the match, but it is not clear how. Start the line with “Layout:”,"
                " “Starter:”, “Moves:” or “Result:”, or with “Note:” if it is only a remark.",
                text=excerpt(entry.text),
            ),
        )
