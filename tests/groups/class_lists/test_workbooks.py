"""Each kind of workbook gives the rows that its owner sees."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from app.groups.class_lists import LeftOut, Why, read_class_list
from tests.groups.class_lists.workbooks import NAMESPACE, ods, parts_of, zipped

ROWS = [["Name", "ID"], ["Vera Soto", 311], ["Eva Ruiz", 312], ["Teo Núñez", 313]]


def third_row_hidden():
    sheet = Workbook().active
    for row in ROWS:
        sheet.append(row)
    sheet.row_dimensions[3].hidden = True
    sheet.parent.save(file := io.BytesIO())
    return file.getvalue()


def with_changes(data, *changes):
    parts = parts_of(data)
    for old, new in changes:
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    return zipped(parts)


def strict():
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return with_changes(
        third_row_hidden(),
        (NAMESPACE, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
        (relations, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
    )


def formatted():
    cells = "".join(f'<c r="{column}#" s="0"/>' for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    rows = "".join(f'<row r="#">{cells}</row>'.replace("#", str(number)) for number in range(5, 10_000))
    return with_changes(third_row_hidden(), ("</sheetData>", f"{rows}</sheetData>"))


def filtered_ods():
    header, vera, eva, teo = ROWS
    gap, rest = ([], 'table:number-rows-repeated="3"'), ([], 'table:number-rows-repeated="1048000"')
    return ods(gap, (header, ""), (vera, ""), (eva, 'table:visibility="filter"'), (teo, ""), rest)


@pytest.mark.parametrize(
    "saved",
    [third_row_hidden, strict, formatted, filtered_ods, Path(__file__).with_name("third_row_hidden.xls").read_bytes],
)
def test_a_hidden_row_is_left_out_and_listed(saved):
    choice = read_class_list(saved()).choice()
    assert choice.names == ("Vera Soto", "Teo Núñez")
    assert choice.left_out[1:] == (LeftOut("Eva Ruiz", Why.HIDDEN, "Eva Ruiz"),)
