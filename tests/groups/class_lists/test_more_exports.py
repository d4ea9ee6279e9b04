"""Other systems' exports and pasted documents, and files whose accents can be taken two ways."""

import pytest

from app.groups.class_lists import read_class_list
from app.rules.phrases import Malformed

PUPILS = ("Vera Soto", "Teo Núñez", "Iris Paz")
EXPORTS = [
    "Last Name,First Name,Username,Student ID,Last Access,Availability\nSoto,Vera,vs,1,1/9/26,Yes\n"
    "Núñez,Teo,tn,2,,Yes\nPaz,Iris,ip,3,2/9/26,Yes",
    "Student Name,Quiz 1,Quiz 2\nMax Points,10,20\nVera Soto,9,18\nTeo Núñez,,\nIris Paz,7,11\nClass Average,8,14",
    "Nombre;Apellido(s);Número de ID;Dirección de correo\nVera;Soto;1;v@s.example\nTeo;Núñez;;t@s.example\n"
    "Iris;Paz;3;i@s.example\nPromedio general;;;",
    "Name,Type\nVera Soto,Student\nEva Ruiz,Teaching assistant\nTeo Núñez,Student\nIris Paz,Student",
    "Nombre;Perfil\nEva Ruiz;Tutora\nVera Soto;Estudiante\nTeo Núñez;Estudiante\nIris Paz;Estudiante",
    "Student,Enrollment Status\nVera Soto,Active\nEva Ruiz,Left\nTeo Núñez,Active\nIris Paz,Active",
    "Alumno;Situación\nSoto, Vera;Alta\nRuiz, Eva;Baja\nGil, Al;Traslado\nNúñez, Teo;Alta\nPaz, Iris;Alta",
    "IES Las Lomas\nListado de alumnos\nTutora: Eva Ruiz\n\nNº\tAlumno/a\n1\tSoto, Vera\n2\tNúñez, Teo\n3\tPaz, Iris\n"
    "Total alumnos: 3\nPágina 1 de 1",
    "Group 1\tGroup 2\nVera Soto\tTeo Núñez\nIris Paz",
    "Grupo A: Vera Soto y Teo Núñez\nGrupo B: Iris Paz",
    "Team 1 - Vera Soto, Teo Núñez\nTeam 2 - Iris Paz",
    "Mesa roja\n- Vera Soto\n- Teo Núñez\n\nMesa azul\n- Iris Paz",
    "Table\tName\nTable 1\tVera Soto\n\tTeo Núñez\nTable 2\tIris Paz",
    "Year 4 Chess Club\nAutumn 2026\n\n1. Vera Soto\n2. Teo Núñez\n3. Iris Paz\n\nPrinted on 1 September",
    "Name,Class\nVera Soto,4A\nTeo Núñez,4A\nTotal,2\n\nName,Class\nIris Paz,4B\nTotal,1",
]


@pytest.mark.parametrize("text", EXPORTS)
def test_every_pupil_is_taken_and_no_label(text):
    assert read_class_list(text).choice().names == PUPILS


@pytest.mark.parametrize(("encoding", "end"), [("cp1252", "\r\n"), ("mac-roman", "\r")])
def test_a_short_spanish_list_keeps_its_accents(encoding, end):
    names = ("Ángel Muñoz", "María Díaz", "Raúl Pérez")
    assert read_class_list(end.join([*names, ""]).encode(encoding)).choice().names == names


@pytest.mark.parametrize(("saved", "taken"), [("cp1252", "mac-roman"), ("mac-roman", "cp1252")])
@pytest.mark.parametrize("name", ["José", "María", "Díaz", "Ramón", "Raúl", "Muñoz", "Iván", "Ángel", "Zoë", "O’Brien"])
def test_a_garbled_name_is_refused_with_its_cause(monkeypatch, name, saved, taken):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": taken})
    with pytest.raises(Malformed, match=r"Line 2: .* Save the list as UTF-8"):
        read_class_list(f"Ana\n{name}\nBen".encode(saved))


@pytest.mark.parametrize("name", ["Gal·la", "O’neil", "D’Arcy", "Ka’iulani", "MUÑOZ", "Çelik", "François", "Benoît"])
def test_an_unusual_name_is_not_taken_for_a_garbled_one(monkeypatch, name):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": "cp1252"})
    assert read_class_list(f"Ana\n{name}".encode("cp1252")).choice().names == ("Ana", name)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email status\nNia P,Sent\nTel,Bounced\nChico Ruiz,Sent",
        "Date: Monday\nRoom: Library\nNia P\nTel\nChico Ruiz",
        "Nia P - chess club\nTel\nChico Ruiz",
    ],
)
def test_a_school_word_near_a_name_loses_nobody(text):
    assert read_class_list(text).choice().names == ("Nia P", "Tel", "Chico Ruiz")


def test_columns_under_labels_can_all_be_taken():
    assert read_class_list("Boys\tGirls\nTeo\tIris\nBen\tEva").choice("all").names == ("Teo", "Iris", "Ben", "Eva")
