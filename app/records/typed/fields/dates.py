"""Dates as people write them in English and Spanish. One that could be read two ways is refused."""

import re
from contextlib import suppress
from datetime import date

from app.records.folding import fold, listed, says_nothing
from app.rules import Malformed, phrase
from app.rules.phrases import excerpt

_MONTH_SPELLINGS = listed(
    """january jan enero ene, february feb febrero, march mar marzo, april apr abril abr, may mayo, june jun junio,
    july jul julio, august aug agosto ago, september sep sept septiembre setiembre set, october oct octubre,
    november nov noviembre, december dec diciembre dic"""
)
_MONTHS = {word: number for number, words in enumerate(_MONTH_SPELLINGS, 1) for word in words.split()}
_FILLERS = frozenset(
    listed(
        """of, the, on, at, de, del, el, a, la, las, dia, st, nd, rd, th, o, ro, ero,
        monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, tues, wed, thu, thur, thurs, fri,
        sat, sun, lunes, martes, miercoles, jueves, viernes, sabado, domingo, lun, mie, jue, vie, sab, dom"""
    )
)
_UNKNOWN = frozenset(listed("unknown, none, n/a, desconocida, sin fecha"))
_TIME = re.compile(
    r"(?:t|(?<![0-9]))[0-9]{1,2}(?:(?::[0-9]{2}){1,2}(?:\.[0-9]{1,9})?(?: ?[ap]\.? ?m\b\.?| ?h\b)?| ?[ap]\.?m\b\.?)"
    r"(?: ?(?:z|utc|gmt|cest|cet)\b)?(?: ?[+-][0-9]{2}:?[0-9]{2}\b)?"
)
_REMARK = re.compile(r"\([^()0-9]{0,60}\)")
_CENTURY = 2000
_LATEST_SHORT_YEAR = 68  # as in POSIX: 69 is 1969


def read_date(text: str) -> date | None:
    """`None` when the date is left blank."""
    if says_nothing(text) or fold(text).strip() in _UNKNOWN:
        return None
    readings = sorted(date_readings(text))
    if not readings:
        raise Malformed(
            "bad_date",
            phrase(
                "“%(text)s” is not a date with a day, a month and a year. Write it like 2026-12-25.",
                text=excerpt(text.strip()),
            ),
        )
    if len(readings) > 1:
        raise Malformed(
            "ambiguous_date",
            phrase(
                "The date “%(text)s” can be read in two ways. Write it as year-month-day: %(one)s or %(other)s.",
                text=excerpt(text.strip()),
                one=readings[0].isoformat(),
                other=readings[-1].isoformat(),
            ),
        )
    return readings[0]


def date_readings(text: str) -> set[date]:
    """Every day that the text could mean."""
    folded = _TIME.sub(" ", _REMARK.sub(" ", fold(text))).replace("primero", "1")
    folded = re.sub(r"\b([12])\.([0-9]{3})\b", r"\1\2", folded)  # the year 2.026
    numbers = re.findall(r"[0-9]+", folded)
    words = [word for word in re.findall(r"[^\W0-9_]+", folded) if word not in _FILLERS]
    if words[:1] == ["mar"] and len(words) + len(numbers) > 3:  # martes, not March
        del words[0]
    readings = set()
    for year, month, day in _orders(numbers, words, dashed="-" in folded):
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
            with suppress(ValueError):
                readings.add(date(_full_year(year), int(month), int(day)))
    return readings


def _orders(numbers: list[str], words: list[str], *, dashed: bool) -> list[tuple[str, str, str]]:
    """The ways to take the parts as year, month and day."""
    match numbers, words:
        case [first, last], [word] if word in _MONTHS:
            month = str(_MONTHS[word])
            return [(first, month, last) if len(first) == 4 else (last, month, first)]
        case [first, middle, last], []:
            year_first, year_last = [(first, middle, last)], [(last, middle, first), (last, first, middle)]
            if len(first) == 4:
                return year_first
            return year_last + year_first if dashed else year_last
        case [run], [] if len(run) == 8:
            orders = [(run[:4], run[4:6], run[6:]), (run[4:], run[2:4], run[:2]), (run[4:], run[:2], run[2:4])]
            return [order for order in orders if order[0].startswith(("19", "20"))]
    return []


def _full_year(year: str) -> int:
    if len(year) == 4:
        return int(year)
    return _CENTURY + int(year) - (100 if int(year) > _LATEST_SHORT_YEAR else 0)
