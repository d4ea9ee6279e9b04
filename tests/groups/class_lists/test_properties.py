"""Seeded properties: a class survives being saved, and any input yields names or a refusal."""

import csv
import io
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from app.groups.class_lists import read_approved, read_class_list
from app.text.refusals import Malformed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
FIRSTS = st.sampled_from(["Ana", "José Luis", "Nan", "True", "Christian", "Zoë", "Nino"])
SURNAMES = st.sampled_from(["García López", "O'Brien", "Child", "Parent", "Page", "de la Torre"])
PIECES = [
    *'\n\n\n,,;\t|" :@#(\0\x1c\u0301',
    "Name",
    "Apellidos",
    "Parent",
    "Ana",
    "de ",
    "1. ",
    "sep=",
    "Class 3",
    " y ",
]
CODES = {"no_names", "bad_name", "name_too_long", "unsupported_file", "unreadable_file"}


@seeded
@given(
    st.lists(st.tuples(FIRSTS, SURNAMES), min_size=2, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from(["columns", "inverted", "plain"]),
)
def test_a_class_survives_being_saved(children, delimiter, encoding, layout):
    rows = {
        "columns": [["Class 3B"], [], ["Surname", "Name"], *([last, first] for first, last in children)],
        "inverted": [[number, f"{last}, {first}"] for number, (first, last) in enumerate(children, 1)],
        "plain": [[f"{first} {last}"] for first, last in children],
    }
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows[layout])
    assert read_class_list(file.getvalue().encode(encoding)).choice().names == tuple(map(" ".join, children))


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text() | st.binary())
def test_any_input_gives_names_that_can_be_approved_or_a_refusal(data):
    try:
        read = read_class_list(data)
    except Malformed as refusal:
        assert refusal.code in CODES
        return
    assert read.choices
    for choice in read.choices:
        assert re.fullmatch(r"[\w.-]+", choice.key)
        assert read_approved("\n".join(read.choice(choice.key).names)) == choice.names
