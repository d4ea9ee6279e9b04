"""The words of headings and titles, in English and Spanish."""

import re
import unicodedata

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCENT = re.compile("[\u0300-\u0302\u0308]")  # the tilde stays: Nino is a name, and niño a heading
_WORD = re.compile(r"[^\W\d_]+|\d+")
_LONGEST = 120


def words_of(text: str) -> list[str]:
    """In lower case and without accents."""
    text = _CAMEL.sub(" ", text[:_LONGEST]).lower()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NAME = _set("name names nombre nombres nom")
FIRST = _set("first firstname forename forenames given givenname pila prenom")
SURNAME = _set("surname surnames last lastname family familyname apellido apellidos cognom cognoms")
FULL = _set("full fullname completo display")
PUPIL = _set(
    "student students studentname pupil pupils learner learners child children kid kids player players member members "
    "participant participants alumno alumna alumnos alumnas alumnado estudiante estudiantes niño niña niños niñas "
    "hijo hija jugador jugadora jugadores miembro miembros participante participantes"
)
ALSO_SURNAMES = _set("child kid player niño first last given pila")
ADULT = _set(
    "parent parents guardian guardians carer mother father mum mom dad teacher teachers staff coach contact emergency "
    "padre padres madre madres mama papa tutor tutora tutores profesor profesora profesores profe maestro maestra "
    "docente responsable contacto emergencia familiar apoderado acudiente representante"
)
ID = _set("id dni nie nia upn username usuario login")
STATUS = _set("status estado situacion enrollment enrolment enroll enabled baja")
OTHER = ID | _set(
    "email mail correo electronico address direccion phone telephone tel telefono movil mobile date fecha birth "
    "birthday dob born nacimiento age edad number no n num numero nro code codigo matricula "
    "class clase grade year form curso grupo group level nivel gender sex sexo genero notes note nota notas comments "
    "observaciones score marks points puntos rating user school colegio centro team "
    "equipo middle nickname preferred apodo role rol timestamp average promedio"
)
FILLER = _set(
    "s a as o e y and of the de del la el los las legal 1 2 er st nd primer primero segundo second paterno materno "
    "what is your cual es tu su"
)
ANSWERS = _set(
    "yes no sí si male female boy girl hombre mujer masculino femenino chico chica present absent presente ausente "
    "student pupil teacher alumno alumna estudiante"
)
PARTICLES = _set("de del la las los y i da das do dos di van von der den bin al el")
SECOND = _set("2 segundo second materno")
TITLE = _set(
    "class classes list roster register grade year form group school academy primary elementary club chess term "
    "period room page total clase lista listado relacion curso grupo colegio escuela instituto ceip ies primaria "
    "secundaria eso bachillerato infantil grado aula ajedrez trimestre pagina printed exported generated impreso "
    "team equipo"
)
TITLE_ENDINGS = _set("class roster school academy elementary club team group")
TITLE_ALONE = _set("class roster total equipo clase listado curso grupo school colegio ceip club escuela instituto")
