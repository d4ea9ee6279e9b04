"""Where the names could be in more than one place, a person chooses."""

import pytest

from app.groups.class_lists import read_class_list
from app.text.refusals import Malformed
from tests.groups.class_lists.workbooks import xlsx


@pytest.mark.parametrize(
    ("data", "key", "names"),
    [
        ("Ana,García\nBen,Lee", "A-B", ("Ana García", "Ben Lee")),
        ("García\tAna\nLee\tBen", "B-A", ("Ana García", "Ben Lee")),
        ("García;López;Ana\nRuiz;Paz;Ben", "C-A-B", ("Ana García López", "Ben Ruiz Paz")),
        ("Julia,Child\nBen,Parent", "A-B", ("Julia Child", "Ben Parent")),
        ("Eva Ruiz;Ana García\nTom Lee;Ben Lee", "b", ("Ana García", "Ben Lee")),
        ("Ana, Ben", "all", ("Ana", "Ben")),
        ("Smith, John", "B-A", ("John Smith",)),
        ("Ana, Ben, Carla\nDan, Eva", "all", ("Ana", "Ben", "Carla", "Dan", "Eva")),
        ("Name,Name\nAna,Eva\nBen,Tom", "B", ("Eva", "Tom")),
        ("Name,Surname,Name,Surname\nAna,Paz,Eva,Ruiz", "C-D", ("Eva Ruiz",)),
        ("Parent,Email\nEva Ruiz,eva@example.org", "A", ("Eva Ruiz",)),
        ("Mother's name\nEva Ruiz\nAmy Lee", "A", ("Eva Ruiz", "Amy Lee")),
        ("Name,Teacher\n,Eva Ruiz", "B", ("Eva Ruiz",)),
        ("Your name,What is your child's name?\nEva,Ana", "B", ("Ana",)),
        ("Name,Pupil to be enrolled\nEva,Ana", "B", ("Ana",)),
        ("Who,Email\nAna,a.paz@example.org", "A", ("Ana",)),
        ("Parent email\neva.ruiz@example.org", "A", ("Eva Ruiz",)),
        pytest.param(xlsx([["Name"], ["Ana"]], [["Name"], ["Ben"]]), "2.A", ("Ben",), id="two sheets"),
    ],
)
def test_a_doubt_is_asked_and_the_answer_is_used(data, key, names):
    read = read_class_list(data)
    with pytest.raises(Malformed) as refused:
        read.choice()
    assert refused.value.code == "ambiguous_column"
    assert all(f"{choice.key} ({choice.label})" in str(refused.value) for choice in read.choices)
    assert read.choice(key).names == names


def test_a_clear_list_still_offers_its_other_columns():
    read = read_class_list("Nombre;Apellidos;Madre;Correo\nAna;García;Eva;eva@example.org")
    assert not read.ambiguous
    assert [(choice.key, choice.label) for choice in read.choices] == [
        ("A-B", "Nombre + Apellidos"),
        ("A", "Nombre"),
        ("B", "Apellidos"),
        ("C", "Madre"),
    ]
    with pytest.raises(Malformed) as refused:
        read.choice("D")
    assert refused.value.code == "bad_column"
