"""A program that takes a workbook on standard input, and prints its visible sheets as JSON.

calamine sets memory aside for all that lies between a sheet's furthest cells, and ends its process if it cannot. So
this runs apart from the server, and imports nothing of it, to start quickly. calamine does not tell which rows are
hidden, so that is looked up here.
"""

import io
import json
import sys
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import xlrd
from defusedxml.ElementTree import fromstring
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 512 << 20


def _xml(archive: ZipFile, part: str) -> Element:
    root: Element = fromstring(archive.read(part), forbid_dtd=True)
    return root


def _attribute(element: Element, name: str, default: str = "") -> str:
    """In any namespace, since Strict Open XML has its own."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), default)


def _hidden_in_xlsx(archive: ZipFile, title: str) -> Iterator[range]:
    sheet = next(each for each in _xml(archive, "xl/workbook.xml").iterfind(".//{*}sheet") if each.get("name") == title)
    parts = {each.get("Id"): each.attrib["Target"] for each in _xml(archive, "xl/_rels/workbook.xml.rels")}
    part, number = parts[_attribute(sheet, "id")], 0
    for row in _xml(archive, part[1:] if part.startswith("/") else f"xl/{part}").iterfind(".//{*}row"):
        number = int(row.get("r", number + 1))
        if row.get("hidden") in ("1", "true"):
            yield range(number, number + 1)


def _hidden_in_ods(archive: ZipFile, title: str) -> Iterator[range]:
    tables, number = _xml(archive, "content.xml").iterfind(".//{*}table"), 1
    for row in next(each for each in tables if _attribute(each, "name") == title).iterfind(".//{*}table-row"):
        first, number = number, number + int(_attribute(row, "number-rows-repeated", "1"))
        if _attribute(row, "visibility") in ("collapse", "filter"):
            yield range(first, number)


def _hidden_rows(data: bytes, title: str) -> Iterator[range]:
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        return (_hidden_in_ods if "content.xml" in archive.namelist() else _hidden_in_xlsx)(archive, title)
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=sys.stderr)
    return (range(at + 1, at + 2) for at, row in book.sheet_by_name(title).rowinfo_map.items() if row.hidden)


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else getattr(value, "value", value))


def _print_sheets(data: bytes, most_characters: int) -> None:
    """A line for each sheet: its title, each filled row's number and cells, and the numbers of the hidden ones."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            sheet, rows = book.get_sheet_by_name(each.name, load_merged_cells=False), []
            hidden, (top, left) = set().union(*_hidden_rows(data, each.name)), sheet.start or (0, 0)
            grid: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
            for number, row in enumerate(grid, top + 1):
                if cells := [(column, _text(value)) for column, value in enumerate(row, left) if value != ""]:
                    rows.append((number, cells))
                    most_characters -= sum(len(text) for _, text in cells)
                    if most_characters < 0:  # cells share strings, so their text can outgrow the file
                        raise MemoryError
            print(json.dumps([each.name, rows, [number for number, _ in rows if number in hidden]]))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the list on the disk
    try:
        _print_sheets(sys.stdin.buffer.read(), int(sys.argv[1]))
    except MemoryError:
        sys.exit(2)
    except CalamineError as error:
        sys.exit(2 if "limit exceeded" in str(error) else 1)
