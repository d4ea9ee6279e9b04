"""The visible sheets of an .xlsx.

`load_workbook` also parses styles, charts and ranges, and fills the gaps between cells, all at a cost that the file
chooses. So only openpyxl's readers of the sheet list, the strings and the rows are called.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from xml.parsers import expat

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import ROW_TAG, WorkSheetParser

from app.groups.class_lists.files import unsupported
from app.groups.class_lists.limits import MAX_LIST_BYTES, MAX_UNPACKED_BYTES, MOST_SHEETS, too_many_cells
from app.groups.class_lists.rows import LONGEST_CELL, Sheet, rows_of
from app.rules.phrases import Malformed, phrase

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked a bounded piece at a time
_MOST_ELEMENTS = 60_000
_MOST_ATTRIBUTES = 150_000
_LONGEST_NAMESPACE = 200
_MOST_INDEX_ELEMENTS = 3000  # in the parts that list the others, whose elements cost the most to read


class _MeteredZip(zipfile.ZipFile):
    """Charges for a part each time it is opened, since many sheets can name the same one."""

    bytes_left = MAX_UNPACKED_BYTES
    elements_left = _MOST_ELEMENTS
    attributes_left = _MOST_ATTRIBUTES

    def open(self, name: str | zipfile.ZipInfo, *_: Any, **__: Any) -> IO[bytes]:
        entry = self.getinfo(name) if isinstance(name, str) else name
        if entry.compress_type not in _METHODS:
            raise _unreadable()
        with super().open(entry) as file:
            xml = file.read(self.bytes_left + 1)
        self.bytes_left -= len(xml)
        self.elements_left -= xml.count(b"<") - xml.count(b"</")
        self.attributes_left -= xml.count(b"=")
        if min(self.bytes_left, self.elements_left, self.attributes_left) < 0:
            raise too_many_cells()
        _check_xml(xml)
        return io.BytesIO(xml)


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with _MeteredZip(io.BytesIO(data)) as archive:
            _check(archive)
            return _sheets(ExcelReader(io.BytesIO(data), read_only=True, keep_links=False), archive)
    except Malformed:
        raise
    except Exception:  # openpyxl has no error of its own for damage, and raises whatever it runs into
        raise _unreadable() from None


def _check(archive: zipfile.ZipFile) -> None:
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
        raise unsupported()
    if "xl/workbook.bin" in archive.namelist():
        raise unsupported()
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        reason = phrase(
            "An .xlsx can unpack to at most %(most)s MB. Copy just the names.", most=MAX_UNPACKED_BYTES >> 20
        )
        raise Malformed("too_large", reason)


def _check_xml(xml: bytes) -> None:
    """A DTD's default attributes and a long namespace are both copied into every element, uncounted."""

    def on_doctype(*_: object) -> None:
        raise _unreadable()

    def on_element(_: str, attributes: dict[str, str]) -> None:
        if any(name.startswith("xmlns") and len(value) > _LONGEST_NAMESPACE for name, value in attributes.items()):
            raise _unreadable()

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = on_doctype
    parser.StartElementHandler = on_element
    parser.Parse(xml, True)


def _sheets(reader: ExcelReader, archive: _MeteredZip) -> list[Sheet]:
    reader.archive = archive
    archive.elements_left = _MOST_INDEX_ELEMENTS
    reader.read_manifest()
    reader.read_workbook()
    found = reader.parser.find_sheets()
    visible = [(sheet.name, part.target) for sheet, part in found if sheet.state in ("visible", None)]
    if len(visible) > MOST_SHEETS:
        raise too_many_cells()
    archive.elements_left = _MOST_ELEMENTS
    reader.read_strings()
    sheets, text_left = [], MAX_LIST_BYTES  # cells share strings, so their text can outgrow the file
    for title, part in visible:
        lines = list(_lines(archive.open(part), reader.shared_strings))
        text_left -= sum(len(text) for _, cells in lines for _, text in cells)
        if text_left < 0:
            raise too_many_cells()
        sheets.append(Sheet(title, rows_of(lines)))
    return sheets


def _lines(xml: IO[bytes], strings: Any) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    parser = WorkSheetParser(xml, strings, data_only=True)
    for _, element in iterparse(xml):
        if element.tag == ROW_TAG:
            number, cells = parser.parse_row(element)
            element.clear()
            yield number, [(cell["column"] - 1, _text(cell["value"])) for cell in cells if cell["value"] is not None]


def _text(value: object) -> str:
    return unescape(str(value)[:LONGEST_CELL])


def _unreadable() -> Malformed:
    reason = phrase("This file is damaged and cannot be opened. Save it again, or copy the names and paste them.")
    return Malformed("unreadable_file", reason)
