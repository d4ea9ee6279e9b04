"""Small numbers, in figures or in English or Spanish words."""

from app.records.folding import any_of, listed

_CARDINALS = listed(
    """one uno una, two dos, three tres, four cuatro, five cinco, six seis, seven siete, eight ocho, nine nueve,
    ten diez, eleven once, twelve doce, thirteen trece, fourteen catorce, fifteen quince, sixteen dieciseis,
    seventeen diecisiete, eighteen dieciocho, nineteen diecinueve, twenty veinte"""
)
_ORDINALS = listed(
    """first primera primero primer, second segunda segundo, third tercera tercero, fourth cuarta cuarto,
    fifth quinta quinto, sixth sexta sexto, seventh septima septimo, eighth octava octavo, ninth novena noveno,
    tenth decima decimo"""
)
_ROMAN = listed("i, ii, iii, iv, v, vi, vii, viii, ix, x, xi, xii, xiii, xiv, xv, xvi, xvii, xviii, xix, xx")


def _numbered(spellings: list[str]) -> dict[str, int]:
    return {word: number for number, words in enumerate(spellings, 1) for word in words.split()}


_VALUES = _numbered(_CARDINALS) | _numbered(_ORDINALS) | _numbered(_ROMAN)

FIGURES = r"[0-9]{1,4}(?![0-9])"
CARDINAL = f"(?:{FIGURES}|{any_of(_numbered(_CARDINALS))})"
ORDINAL = rf"(?:{FIGURES}(?:st|nd|rd|th|\.?[ao°]|ra|era|da)|{any_of(_numbered(_ORDINALS))})"
ROMAN = any_of(_ROMAN)


def value_of(text: str) -> int:
    """The number in folded text that one of the patterns above matched."""
    return _VALUES.get(text) or int("".join(filter(str.isdigit, text)))
