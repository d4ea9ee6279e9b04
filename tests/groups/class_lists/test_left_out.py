"""Rows that are unlike the pupils' are left out and listed, and pupils who differ a little are not."""

import pytest

from app.groups.class_lists import read_class_list

PUPILS = ("Vera Soto", "Teo Núñez", "Iris Paz")
EXPORTS = {
    "a gradebook": (
        'Student,ID,Section\n    Points Possible,,\n"Soto, Vera",311,4B\n"Núñez, Teo",312,4B\n"Paz, Iris",313,4B\n'
        '"Student, Test",999,4B',
        {"Points Possible": "no_id", "Test Student": "role"},
    ),
    "a gradebook with points": (
        "Student,ID,SIS Login ID,Section,Quiz (12),Current Score\n,,,,Manual Posting,\n"
        " Puntos posibles,,,,10,(read only)\n"
        '"Soto, Vera",311,vsoto,4B,9,90\n"Núñez, Teo",312,,4B,,\n"Paz, Iris",313,ipaz,4B,7,70\n'
        '"de prueba, Estudiante",999,8f3a,4B,,',
        {"Line 2": "no_name", "Puntos posibles": "no_id", "Estudiante de prueba": "role"},
    ),
    "grades": (
        "Last Name,First Name,Email Address,Essay\nDate,,,1-Sep\nPoints,,,100\nSoto,Vera,v@s.example,90\n"
        "Núñez,Teo,,\nPaz,Iris,i@s.example,70\nClass average,,,80",
        {"Date": "heading", "Points": "heading", "Class average": "heading"},
    ),
    "grades with no ids": (
        "Last Name,First Name,Essay\nFecha límite,,1/9\nSoto,Vera,90\nNúñez,Teo,\nPaz,Iris,70\nMedia,,80",
        {"Fecha límite": "heading", "Media": "heading"},
    ),
    "roles": (
        "givenName,familyName,role\nEva,Ruiz,teacher\nVera,Soto,student\nTeo,Núñez,student\nIris,Paz,student",
        {"Eva Ruiz": "role"},
    ),
    "more adults than pupils": (
        "sourcedId,status,enabledUser,role,username,givenName,familyName\n1,active,true,student,vs,Vera,Soto\n"
        "2,active,true,guardian,a,Al,Soto\n3,active,true,guardian,b,Bo,Soto\n4,active,true,aide,c,Cy,Lee\n"
        "5,active,true,student,tn,Teo,Núñez\n6,tobedeleted,true,student,d,Di,Rey\n7,active,true,student,ip,Iris,Paz\n"
        "8,active,true,teacher,e,Ed,Gil\n9,active,false,student,f,Fe,Gil",
        {
            "Al Soto": "role",
            "Bo Soto": "role",
            "Cy Lee": "role",
            "Di Rey": "status",
            "Ed Gil": "role",
            "Fe Gil": "status",
        },
    ),
    "roles with no header": (
        "Vera Soto,Student\nEva Ruiz,Teacher\nTeo Núñez,Student\nIris Paz,Student",
        {"Eva Ruiz": "role"},
    ),
    "roles in Spanish": (
        "Nombre;Tipo\nVera Soto;Alumna\nTeo Núñez;Alumno\nEva Ruiz;Profesora\nIris Paz;Alumna",
        {"Eva Ruiz": "role"},
    ),
    "a meeting": (
        "1. Summary\nMeeting title\tMaths\nAttended participants\t4\n\n2. Participants\n"
        "Name\tFirst Join\tEmail\tRole\nEva Ruiz\t9:00\te@s.example\tOrganizer\n"
        "Vera Soto\t9:01\tv@s.example\tAttendee\n"
        "Teo Núñez\t9:01\tt@s.example\tAttendee\nIris Paz\t9:02\ti@s.example\tAttendee\n\n3. In-Meeting Activities\n"
        "Name\tJoin Time\tEmail\tRole\nVera Soto\t9:01\tv@s.example\tAttendee",
        {"Eva Ruiz": "role", "Vera Soto": "repeated"},
    ),
    "a status that is usually blank": (
        "Alumno/a;Estado Matrícula\nSoto, Vera;\nRuiz, Eva;Anulada\nNúñez, Teo;\nPaz, Iris;",
        {"Eva Ruiz": "status"},
    ),
    "a status in two genders": (
        "Alumno/a;Estado\nSoto, Vera;Matriculada\nRuiz, Eva;Renuncia\nNúñez, Teo;Matriculado\nPaz, Iris;Matriculada",
        {"Eva Ruiz": "status"},
    ),
    "a status in figures": (
        "Student_Number\tLastFirst\tEnroll_Status\n1001\tSoto, Vera\t0\n1002\tRuiz, Eva\t2\n1003\tNúñez, Teo\t0\n"
        "1004\tPaz, Iris\t0",
        {"Eva Ruiz": "status"},
    ),
    "a course's participants": (
        '"First name","Last name","ID number","Email address",Groups\nVera,Soto,,v@s.example,A\n'
        "Teo,Núñez,7,t@s.example,\nIris,Paz,8,i@s.example,A",
        {},
    ),
    "blocks": ("Reds\nVera Soto\nTeo Núñez\n\nBlues\nIris Paz", {"Reds": "heading", "Blues": "heading"}),
    "bullets": (
        "The Owls\n• Vera Soto\n• Teo Núñez\nThe Foxes\n• Iris Paz",
        {"The Owls": "heading", "The Foxes": "heading"},
    ),
    "people": ("Teachers\nEva Ruiz\nTom Lee\nAl Gil\nStudents\nVera Soto\nTeo Núñez\nIris Paz", {"Tom Lee": "role"}),
    "adults last": ("Vera Soto\nTeo Núñez\nIris Paz\n\nProfesores:\nEva Ruiz", {"Eva Ruiz": "role"}),
    "a footer": ("Vera Soto\nTeo Núñez\nIris Paz\n\nPlease bring this back to the office", {}),
    "remarks": ("Vera Soto - nut allergy\nTeo Núñez: leaves early\nIris Paz", {}),
    "addresses": ("vera.soto@school.example\nteo_núñez2@school.example\nIRIS.PAZ@school.example", {}),
    "addresses under a heading": ("Email\nvera.soto@s.example\nteo.núñez@s.example\niris.paz@s.example", {}),
    "addresses on a line": ("vera.soto@s.example, teo.núñez@s.example, iris.paz@s.example", {}),
    "addresses in a column": ("Email,Class\nvera.soto@s.example,4B\nteo.núñez@s.example,4B\niris.paz@s.example,4B", {}),
    "names beside addresses": ("Vera Soto, vs@s.example\nTeo Núñez, tn@s.example\nIris Paz, ip@s.example", {}),
    "a pupil with no id yet": ("Name,ID,Class\nVera Soto,1,4B\nTeo Núñez,2,4B\nIris Paz,,4B", {}),
    "a first pupil with no id yet": ("Name,ID,Class\nVera Soto,,4B\nTeo Núñez,2,4B\nIris Paz,3,4B", {}),
    "a pupil with no address": ("Name,Email\nVera Soto,\nTeo Núñez,t@s.example\nIris Paz,i@s.example", {}),
    "a pupil who is away": ("Name,Status\nVera Soto,Present\nTeo Núñez,Absent\nIris Paz,Present", {}),
    "another kind of status": ("Name,Lunch status\nVera Soto,Paid\nTeo Núñez,Free\nIris Paz,Paid", {}),
    "a last line with no id": (
        "Name,ID\nVera Soto,1\nTeo Núñez,2\nIris Paz,3\nAll Sections,",
        {"All Sections": "no_id"},
    ),
    "blocks in a table": ("Name,Class\nRed Owls\nVera Soto,4A\nTeo Núñez,4A\n\nBlue Foxes\nIris Paz,4B", {}),
    "a kind of user": (
        "Nombre;Tipo de usuario\nVera Soto;Alumno\nEva Gil;Docente\nTeo Núñez;Alumno\nIris Paz;Alumno",
        {},
    ),
    "a role in brackets": ("Eva Ruiz (teacher)\nVera Soto\nTeo Núñez\nIris Paz", {"Eva Ruiz (teacher)": "role"}),
    "one adult": ("Vera Soto\nCoach\nEva Ruiz\nTeo Núñez\nIris Paz", {"Eva Ruiz": "role"}),
    "a stray blank line": ("Vera Soto\n\nTeo Núñez\nIris Paz", {}),
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_only_the_pupils_are_taken(kind):
    text, left_out = EXPORTS[kind]
    choice = read_class_list(text).choice()
    assert choice.names == PUPILS
    assert left_out.items() <= {str(each.text): each.why for each in choice.left_out}.items()


@pytest.mark.parametrize(
    "text",
    [
        "Boys\nTeo\nBen\nDan\n\nGirls\nIris\nEva\nAna",
        "CHICOS\nTeo\nBen\nDan\nCHICAS\nIris\nEva\nAna",
        "Boys:\nTeo\nBen\nDan\n\nGirls (3)\nIris\nEva\nAna",
        "Red team\nTeo\nBen\nDan\n\nBlue team\nIris\nEva\nAna",
        "Mesa 1\nTeo\nBen\nDan\nMesa 2\nIris\nEva\nAna",
        "Mesa 1: Teo, Ben\nMesa 2: Dan, Iris\nMesa 3: Eva, Ana",
        "Mesa 1: Teo, Ben y Dan\nMesa 2: Iris, Eva\nMesa 3: Ana",
        "Teacher: Miss Li\nOwls: Teo; Ben; Dan\nFoxes: Iris; Eva; Ana",
        "Table A:\tTeo\tBen\tDan\nTable B:\tIris\tEva\tAna",
        "Teo\nBen\nDan\n\nIris\nEva\nAna",
        "Teo\n\nBen\n\nDan\n\nIris\n\nEva\n\nAna",
    ],
)
def test_a_line_that_labels_others_is_no_pupil(text):
    assert read_class_list(text).choice().names == ("Teo", "Ben", "Dan", "Iris", "Eva", "Ana")


@pytest.mark.parametrize(
    "names",
    [
        *(("Pupil A", "Pupil B", "Pupil C"), ("Alumno A", "Alumno B"), ("Student 1", "Student 2", "Student 3")),
        *(
            ("Ana Mesa", "Mesa", "Luis Mesa", "Mesa Li"),
            ("Ana Paz", "Cher", "Ben Lee"),
            ("Ana B", "Teo", "Ana C", "Eva"),
        ),
    ],
)
def test_pupils_who_look_like_labels_stay(names):
    assert read_class_list("\n".join(names)).choice().names == names
    rows = "".join(f"\n{name},{number}" for number, name in enumerate(names, 100))
    assert read_class_list(f"Name,ID{rows}").choice().names == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana Paz\nBen\nTom\n\nAna Gil\nSam\nLeo", ("Ana Paz", "Ben", "Tom", "Ana Gil", "Sam", "Leo")),
        ("Gil - Paz, Ana\nLee, Ben", ("Ana Gil - Paz", "Ben Lee")),
        ("Name,Class ID\nAna,4A\nAna,4A\nBen,4B", ("Ana", "Ana", "Ben")),
        ("First name,Surname,Class\nAna,Paz,4A\nBen,Lee,4A\nCher,,4A", ("Ana Paz", "Ben Lee", "Cher")),
    ],
)
def test_a_small_difference_loses_nobody(text, names):
    assert read_class_list(text).choice().names == names


def test_what_is_listed_shows_no_other_cell():
    rows = "Vera Soto,,student\n,asthma,student\nEva Ruiz,diabetes,teacher"
    left_out = read_class_list(f"Name,Notes,Role\n{rows}").choice().left_out
    assert [(str(each.text), each.name) for each in left_out[1:]] == [("Line 3", None), ("Eva Ruiz", "Eva Ruiz")]
