"""Rows as a spreadsheet: .xlsx for people, and CSV for programs."""

import csv
import io
import re
import unicodedata
from typing import TypeAlias

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from app.rules.names import without_invisibles

Rows: TypeAlias = list[list[str | int]]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_SEPARATORS = {"es": ";"}
_FORMULA = ("=", "+", "-", "@")


def as_xlsx(rows: Rows) -> bytes:
    book, file = Workbook(), io.BytesIO()
    worksheet = book.worksheets[0]
    worksheet.title, worksheet.freeze_panes = "Watch", "C2"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, int):
                worksheet.cell(row, column, value)
            elif value:
                cell = worksheet.cell(row, column, _NOT_IN_XML.sub("\ufffd", value))
                cell.data_type, cell.quotePrefix = "s", True  # text whatever it begins with, even after an edit
                cell.font = Font(name="Calibri", size=11, bold=row == 1)
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        worksheet.column_dimensions[get_column_letter(column)].width = max(len(str(each)) for each in cells) + 3
    book.save(file)
    return file.getvalue()


def as_csv(rows: Rows, language: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATORS.get(language, ","))
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A name must not become a formula, even in an Excel that splits cells at the other language's separator."""
    return ",".join(";".join(map(_inert, part.split(";"))) for part in cell.split(",")) if cell else cell


def _inert(piece: str) -> str:
    seen = unicodedata.normalize("NFKC", without_invisibles(piece)).lstrip(' "')
    return f"'{piece}" if seen.startswith(_FORMULA) else piece
