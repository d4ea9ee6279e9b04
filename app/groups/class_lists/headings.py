"""The words that schools use about their lists, in English and Spanish, and the headers and titles made of them."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum

from app.groups.class_lists.names import bare, is_address, is_figures, is_name_like
from app.groups.class_lists.rows import Row

HEADER_DEPTH = 25
_ALSO_NAME = re.compile(r"(?i)((child|kid|player|niño|chic[oa]|first|last|given|pila|pages?|mesa|clase|lista?) ?)+")


class HeadingKind(Enum):
    """What a word is about, with its words. It is also what a column under such a heading holds."""

    PUPIL = """student pupil learner child children kid kids player member participant alumno alumna alumnado estudiante
        niño niña hijo hija jugador jugadora jugadores miembro participante"""
    WHOLE_NAME = "full fullname studentname completo display"
    NAME = "name nombre nom"  # a first name beside a surname, and otherwise the whole
    FIRST_NAME = "first firstname forename given givenname pila prenom"
    SURNAME = "surname last lastname family familyname apellido cognom"
    ADULT = """parent guardian carer mother father mum mom dad teacher staff coach contact emergency padre madre mama
        papa tutor tutora tutores profesor profesora profesores profe maestro maestra docente responsable contacto
        emergencia familiar apoderado acudiente representante"""
    ID = "id dni nie upn username usuario login"
    STATUS = "status estado situacion enrollment enrolment enroll enabled baja"
    ROLE = "role rol"
    GROUP = """class roster register grade year group team school academy elementary club total average listado curso
        grupo equipo colegio escuela instituto ceip ies promedio"""  # nobody is called any of these
    OTHER = """email mail correo electronico address direccion phone tel telefono mobile date fecha birth dob nacimiento
        age edad number no n num numero code codigo matricula clase form level nivel gender sex sexo note nota comment
        observaciones score point punto user middle nickname preferred timestamp list lista table mesa room aula page
        pagina term period grado primaria secundaria eso chess ajedrez printed generated boys girls chico chica"""
    FILLER = "as and of the de del la el los las legal er st nd primer segundo second paterno materno what is your tu"


NAMING = {HeadingKind.WHOLE_NAME, HeadingKind.NAME, HeadingKind.FIRST_NAME, HeadingKind.SURNAME}


@dataclass(frozen=True)
class Header:
    row: Row
    holds: dict[int, HeadingKind]
    wide: bool  # it has several cells


def words_of(text: str) -> list[str]:
    """In lower case, with no accent or plural s. The tilde stays: Nino is a name, and niño a heading."""
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:120]).lower())
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u0302\u0308]", "", text))
    return [word.removesuffix("s") if len(word) > 4 else word for word in re.findall(r"[^\W\d_]+|\d+", text)]


_KINDS = {words_of(word)[0]: kind for kind in HeadingKind for word in kind.value.split()}


def kinds_in(text: str) -> list[HeadingKind | None]:
    """Of each word that says something. `None` is a word that is not known, such as a name."""
    kinds = [_KINDS.get(word) for word in words_of(text) if word in _KINDS or (word[1:] and not word.isdigit())]
    return [kind for kind in kinds if kind is not HeadingKind.FILLER]


def holds(heading: str, *, surely: bool = False) -> HeadingKind | None:
    """Unless it is surely a heading, every word must be known, so that Ben Parent and Julia Child stay children."""
    heading = re.sub(r"(?i)christian(?= name)|preferred(?= ?(first|fore|last|sur))", "", heading)
    kinds, words = set(kinds_in(heading.partition("(")[0])), set(words_of(heading.partition("(")[0]))
    if None in kinds and not (surely and kinds - NAMING - {None}):
        return None
    if HeadingKind.ADULT in kinds_in(heading):
        return HeadingKind.ADULT
    if kinds - NAMING - {HeadingKind.PUPIL, None} or heading == "#":
        return HeadingKind.OTHER
    if HeadingKind.SURNAME in kinds:  # "Last name" is a part, and "Apellidos y nombre" the whole
        both = HeadingKind.FIRST_NAME in kinds or words & {"nombre", "nom", "and"} or {"name", "surname"} <= words
        return HeadingKind.WHOLE_NAME if both else HeadingKind.SURNAME
    pupil = HeadingKind.WHOLE_NAME if kinds and not re.search(r"\d| \w\.?$", heading) else None  # "Pupil A" is a name
    return next(
        (kind for kind in (HeadingKind.FIRST_NAME, HeadingKind.WHOLE_NAME, HeadingKind.NAME) if kind in kinds), pupil
    )


def is_title(line: str) -> bool:
    """A title, a label, a footer or a ruled line. "Mesa 2" and "Mesa roja" are, and "Mesa Li" is a child."""
    if is_figures(line) or re.search(r":$|^(##?|//) \D|^```|^\d\d?\.?(º|ª|°|st|nd|rd|th)? ?-?[A-F]$", line):
        return True
    label, colon, _ = line.partition(": ")
    kinds = kinds_in(text := label if colon else bare(line).partition("(")[0])
    if not kinds or len(line) < 4 or "@" in label or _ALSO_NAME.fullmatch(line):
        return False
    if kinds == [HeadingKind.PUPIL]:  # but not "Player 1"
        return holds(bare(label)) is not None
    if kinds[0] is None:  # "Red team" and "Due date", but not "Ana Page" or "Ana N"
        last = words_of(text)[-1]
        return kinds[-1] in (HeadingKind.GROUP, HeadingKind.OTHER) and len(last) > 3 and not _ALSO_NAME.fullmatch(last)
    goes_on = "," not in line and re.match(r"[A-Z]\S* [a-z\d]", line) is not None
    return kinds[0] is HeadingKind.GROUP or None not in kinds or bool(colon) or goes_on


def find_header(rows: list[Row]) -> Header | None:
    """The row near the top with the most headings, and above all with one for the pupils."""
    best, most = None, (False, 0)
    top = [Row(row.number, dict(list(row.cells.items())[:100])) for row in rows[:HEADER_DEPTH]]
    for at, row in enumerate(top):
        found = {column: kind for column, cell in row.cells.items() if (kind := holds(cell))}
        score = (not NAMING.isdisjoint(found.values()), len(found))
        if score > most and _is_header(row, found, top[:at], top[at + 1 :]):
            found = {column: kind for column, cell in row.cells.items() if (kind := holds(cell, surely=True))}
            best, most = Header(rows[at], found | (_adults(row, top[at - 1]) if at else {}), len(row.cells) > 1), score
    return best


def _is_header(row: Row, found: dict[int, HeadingKind], above: list[Row], below: list[Row]) -> bool:
    """A header has no rows like it above. A single heading must not be a surname, or a value of its column."""
    alike = sum(each.cells.keys() == row.cells.keys() and not is_title(str(each)) for each in above)
    if len(found) > 1:
        return not NAMING.isdisjoint(found.values()) or not alike
    [(column, kind)] = found.items()
    heading, under = row.cells[column], [e.cells[column] for e in below if column in e.cells and e.cells != row.cells]
    a_surname = _ALSO_NAME.fullmatch(heading) and (above or str(row).lower() != "child")
    if a_surname or alike > 2 or (len(row.cells) > 1 and (alike or heading in under)):
        return False
    if kind is HeadingKind.ADULT:
        return len(row.cells) == 1 and not above and NAMING.isdisjoint(map(holds, under))
    return kind in NAMING or (bool(under) and all(is_address(cell) or not is_name_like(cell) for cell in under))


def _adults(row: Row, above: Row) -> dict[int, HeadingKind]:
    """The columns that a row of wider headings, just above, gives to a parent or a teacher."""
    spans = {column: holds(cell) for column, cell in above.cells.items()}
    starts = {column: max((start for start in spans if start <= column), default=-1) for column in row.cells}
    return {
        at: HeadingKind.ADULT
        for at, start in starts.items()
        if spans.get(start) is HeadingKind.ADULT and all(spans.values())
    }
