"""A class list on its way to approval. It travels in the page's own form, so that the server stores none of it."""

from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field

from app.groups.class_lists import ClassList, Why
from app.groups.pupils import split_by_namesakes
from app.rules import phrase
from app.text.name_rules import look_of
from app.web.views.board import Say

REASONS = {
    Why.HEADING: phrase("A heading or a note"),
    Why.HIDDEN: phrase("Hidden in the sheet"),
    Why.ROLE: phrase("Not listed as a pupil"),
    Why.STATUS: phrase("Their status differs from the others’"),
    Why.NO_ID: phrase("No ID, where the others have one"),
    Why.NO_NAME: phrase("No name on this line"),
    Why.REPEATED: phrase("On the list twice, with one ID"),
    Why.ALREADY_IN: phrase("Already in the group"),
}


class Omitted(BaseModel):
    text: str
    why: Why
    name: str | None


class Column(BaseModel):
    key: str
    label: str
    names: list[str]
    left_out: list[Omitted]


class Draft(BaseModel):
    columns: list[Column] = Field(default=[], max_length=100)
    chosen: str | None = "typed"
    """The key of a column, or `None` while that is the question."""
    left_out: list[Omitted] = Field(default=[], max_length=5000)
    namesakes: list[str] = Field(default=[], max_length=5000)
    """The members whose names the leader has been shown, so that the same name again is another person."""

    @classmethod
    def of(cls, read: ClassList, say: Say) -> Self:
        columns = [
            Column(
                key=choice.key,
                label=say(choice.label),
                names=list(choice.names),
                left_out=[Omitted(text=say(each.text), why=each.why, name=each.name) for each in choice.left_out],
            )
            for choice in read.choices
            if not choice.private
        ]
        return cls(columns=columns, chosen=None)

    def choose(self, key: str, inside: Sequence[str]) -> str:
        """Returns the names to add, one a line."""
        column = next((each for each in self.columns if each.key == key), None)
        if column is None:
            return ""
        new, known = split_by_namesakes(column.names, inside)
        self.chosen, self.left_out, self.namesakes = key, list(column.left_out), []
        self.leave_out(known, inside)
        return "\n".join(new)

    def leave_out(self, already_in: Sequence[str], inside: Sequence[str]) -> None:
        self.left_out += [Omitted(text=name, why=Why.ALREADY_IN, name=name) for name in already_in]
        shown = set(map(look_of, [*self.namesakes, *already_in]))
        self.namesakes = [name for name in inside if look_of(name) in shown]

    def put_back(self, place: int, names: str) -> str:
        name = self.left_out.pop(place).name if 0 <= place < len(self.left_out) else None
        return f"{names.rstrip()}\n{name or ''}".strip()
