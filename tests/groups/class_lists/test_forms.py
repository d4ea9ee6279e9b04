"""Lists as teachers have them, which are read without a question."""

from datetime import date

import pytest

from app.groups.class_lists import read_class_list
from tests.groups.class_lists.workbooks import text_row, with_sheet, xlsx

BOTH = ("Ana García", "Ben Núñez")


@pytest.mark.parametrize(
    "text",
    [
        "Ana García\nBen Núñez",
        "\r\n Ana\xa0García \r\n\r\nBen  Núñez\r\n",
        "Ana García\rBen Núñez\r",
        "\ufeff\u202aAna García\u202c\u2028Ben Núñez\u200b",
        "Ana García,\nBen Núñez,",
        "Ana García\n\tBen Núñez\t",
        "1. Ana García\n2) Ben Núñez",
        "01 Ana García\n02.- Ben Núñez",
        "1.\tAna García\n2.\tBen Núñez",
        "• Ana García\n- Ben Núñez",
        "\uf0b7\tAna García\n\uf0b7\tBen Núñez",
        "a) Ana García\nb) Ben Núñez",
        "García, Ana\nNúñez, Ben",
        "García, Ana\nNúñez,Ben",
        "1. García, Ana\n2. Ben Núñez",
        '"García, Ana"\n"Núñez, Ben"',
        '"Ana García\nBen Núñez',
        "García, Ana; Núñez, Ben",
        "García, Ana;3B\nNúñez, Ben;3B",
        "Ana García, 3B\nBen Núñez, 3B",
        "Ana García <ana@example.org>\nBen Núñez (ben@example.org)",
        "Ana García 01/02/2015\nBen Núñez 03/04/2015",
        "S1001\tAna García\tF\t1 Feb 2015\tana@example.org\nS1002\tBen Núñez\tM\t3 Apr 2015\tben@example.org",
        "```csv\n**Ana García**\nBen Núñez\n```",
        "1. Ana García 2. Ben Núñez",
        "CEIP Cervantes, 3º B\nGarcía, Ana\nNúñez, Ben",
        "Student (Last, First)\nGarcía, Ana\nNúñez, Ben",
        "Legal Surname,Preferred Forename\nGarcía,Ana\nNúñez,Ben",
        "Ana García,Student\nBen Núñez,Student",
        "Ana GarcÃ\xada\nBen NÃºÃ±ez",
        "Name\nAna García\nName\nBen Núñez",
        "Los Tigres\n\nAlumno/a\nGarcía, Ana\nNúñez, Ben",
        "Los Tigres\n1. Ana García\n2. Ben Núñez",
        "3º B\nAna García\nBen Núñez\n2 alumnos",
        "Mrs Lee's class\nAna García\nBen Núñez",
        "Class 3B, 2026\nName\nAna García\nBen Núñez",
        "Apellidos, Nombre\nGarcía, Ana\nNúñez, Ben",
        "Nº;Apellidos, Nombre;Curso\n1;García, Ana;3\n2;Núñez, Ben;3",
        "Apellidos y nombre\tTutor/a\nGarcía, Ana\tEva Ruiz\nNúñez, Ben\tEva Ruiz",
        "sep=;\nApellidos;Nombre\nGarcía;Ana\n;\nNúñez;Ben",
        "Students\nLast name,First name\nGarcía,Ana\nNúñez,Ben",
        "firstName,last_name\nAna,García\nBen,Núñez",
        "Name,Surname\nAna García,García\nBen,Núñez",
        "Full name,First name,Surname\nAna García,Ana,García\nBen Núñez,Ben,Núñez",
        "Parent name,Student ID,Student name\nEva Ruiz,1,Ana García\nTom Lee,2,Ben Núñez",
        "Nombre del padre;Nombre del alumno\nLuis Ruiz;Ana García\nTom Lee;Ben Núñez",
        "Parent,,Pupil,\nName,Surname,Name,Surname\nEva,Ruiz,Ana,García\nTom,Lee,Ben,Núñez",
        "Student,Name\n1001,Ana García\n1002,Ben Núñez",
        "Name,Class\nGarcía, Ana,3B\nNúñez, Ben,3B",
        'Name,Notes\nAna García,"one; two\nthree"\n"Ben\nNúñez",a; b',
        "Name        Class\nAna García  3B\nBen Núñez   3B",
        "| Name | Age |\n|---|---|\n| Ana García | 9 |\n| Ben Núñez | 9 |",
    ],
)
def test_every_layout_gives_the_same_names(text):
    assert read_class_list(text).choice().names == BOTH


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
def test_every_encoding_gives_the_same_names(encoding):
    assert read_class_list("Nombre;Nº\r\nAna García;1\r\nBen Núñez;2\r\n".encode(encoding)).choice().names == BOTH


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_needs_no_latin_letters(encoding):
    assert read_class_list("Александра\nВладимир\n".encode(encoding)).choice().names == ("Александра", "Владимир")


@pytest.mark.parametrize(
    "name",
    [
        *("=cmd", "Nan", "None", "True", "O'Brien", "李雷", "🙂", "Nino", "Christian", "Ben Parent", "Julia Child"),
        *("Ana Page", "Page", "A. García", "Player 1", "Ana 2", '"Pepe" Ruiz', "JOÃO", "Ana Clase", "Ana (3B)", "J"),
    ],
)
def test_a_name_stays_as_it_is_wherever_it_stands(name):
    names = (name, "Ana", "Ana", name, "Ben", "Eva")
    assert read_class_list("\n".join(names)).choice().names == names


@pytest.mark.parametrize("name", ["=cmd", "Nan", "None", "True", "O'Brien", "李雷", "J"])
def test_a_name_may_stand_alone(name):
    assert read_class_list(name).choice().names == (name,)
    assert read_class_list(f"Name,Age\n{name},9").choice().names == (name,)
    assert read_class_list(f"Ana, {name}, Ben").choice().names == ("Ana", name, "Ben")


@pytest.mark.parametrize(
    "text",
    [
        *("Ana, Ben, Carla", "Ana,Ben,Carla", "Ana; Ben; Carla", "Ana\tBen\tCarla", "Ana, Ben y Carla."),
        *("Ana, Ben, and Carla", "Class 3B: Ana, Ben, Carla", "Names\nAna, Ben, Carla"),
    ],
)
def test_one_line_can_hold_the_class(text):
    assert read_class_list(text).choice().names == ("Ana", "Ben", "Carla")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("García López, Ana", "Ana García López"),
        ("Name\nSmith, John", "John Smith"),
        ("Smith, John, Jr.\nLee, Tom", "John Smith Jr."),
        ("Ben Lee, Jr.\nAna Paz", "Ben Lee Jr."),
        ("Child, Julia\nLee, Tom", "Julia Child"),
        ("Apellido 2;Apellido 1;Nombre\nLópez;García;Ana", "Ana García López"),
        ("Nombre;Primer apellido;Segundo apellido\nAna;García;", "Ana García"),
        ("Rodríguez Fernández, Francisco Javier", "Francisco Javier Rodríguez F."),
        ("María del Carmen Fernández de la Torre", "María del Carmen Fernández T."),
        ("Maximiliana Featherstonehaugh-Cholmondeley", "Maximiliana F."),
    ],
)
def test_a_name_is_put_in_order_and_made_to_fit(text, name):
    assert read_class_list(text).choices[0].names[0] == name


def test_what_is_left_out_is_reported():
    read = read_class_list("Class 3B\nTeacher:;Eva Ruiz\n\nNº;Name\n1;Ana García\n2;\n3;Ben Núñez\nTotal: 2")
    assert read.choice().names == BOTH
    assert [str(each.text) for each in read.choice().left_out] == ["Class 3B", "Eva Ruiz", "Name", "2", "Total: 2"]


def test_a_workbook_is_read_like_text():
    rows = [["3º B"], [], [None, "Apellidos", "Nombre", "Fecha"], [1, "García", "Ana", date(2015, 2, 1)], []]
    read = read_class_list(
        xlsx([["Made by the office"]], [*rows, [2, "Núñez", "Ben"]], [["Name"], ["Eva"]], hidden=[3])
    )
    assert (read.choice().names, read.choices[0].key) == (BOTH, "2.C-B")


def test_a_sheet_is_as_large_as_its_cells_and_not_as_it_claims():
    rows = text_row(1, "Ana García", "XFD") + text_row(1_048_576, "Ben Núñez", "XFD")
    assert (
        read_class_list(with_sheet(f'<dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData>')).choice().names
        == BOTH
    )
