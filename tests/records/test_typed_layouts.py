"""A layout by itself is read as it is in a record."""

import pytest

from app.records.typed.reader import read_typed_layout
from app.rules import Illegal, Layout, Malformed
from tests.records.samples import LAYOUT
from tests.records.test_typed_records import ROWS, SPELLINGS


@pytest.mark.parametrize(
    "typed", [LAYOUT, LAYOUT.lower(), "\r\n".join(ROWS), f"Layout: {LAYOUT}", f"Tablero:\n{LAYOUT}", *SPELLINGS[LAYOUT]]
)
def test_spellings(typed: str) -> None:
    assert read_typed_layout(typed) == Layout.parse(LAYOUT)


@pytest.mark.parametrize(
    ("typed", "code", "says"),
    [
        ("", "bad_layout", "A layout has 25 tiles, and this has 0"),
        (LAYOUT[1:], "bad_layout", "A layout has 25 tiles, and this has 24"),
        ("\n".join(ROWS).replace("T", "X"), "bad_layout", "“X” is not a tile"),
        (LAYOUT.replace("P", "O", 1), "wrong_tiles", "The tile count is wrong"),
        ("\n".join(f"{rank} {row}" for rank, row in enumerate(ROWS, 1)), "bad_layout", "The rows of a layout go"),
        ("same", "bad_layout", "There is no such layout"),
    ],
)
def test_a_refusal_names_no_place(typed: str, code: str, says: str) -> None:
    with pytest.raises((Malformed, Illegal)) as refused:
        read_typed_layout(typed)
    assert refused.value.code == code
    assert str(refused.value).startswith(says)
