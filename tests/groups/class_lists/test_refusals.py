"""The limits, the files that cannot be read, and the approved list."""

import zipfile

import pytest

from app.groups.class_lists import MAX_LIST_BYTES, MOST_NAMES, read_approved, read_class_list
from app.groups.class_lists.workbooks import MAX_UNPACKED_BYTES
from app.rules.phrases import Malformed
from tests.groups.class_lists.workbooks import SHEET, parts_of, text_row, with_sheet, xlsx, zipped

SOUND = xlsx([["Ana"]])
ENTITIES = '<!DOCTYPE x [<!ENTITY a "Ana"><!ENTITY b "&a;&a;">]>'
CORNERS = text_row(1, "Ana") + text_row(1_048_576, "Ben", "XFD")
REFUSED = {
    "nothing": (b"", "no_names"),
    "only a header": ("Name,Surname", "no_names"),
    "addresses with no name in them": ("Email\n1001@example.org\n1002@example.org", "no_names"),
    "only ids": ("S1001\nS1002", "no_names"),
    "an empty workbook": (xlsx([]), "no_names"),
    "too many bytes": (b"a" * (MAX_LIST_BYTES + 1), "too_large"),
    "too many bytes, as text": ("ñ" * (MAX_LIST_BYTES // 2 + 1), "too_large"),
    "too many cells": ("a," * 40_000, "too_large"),
    "too many names on a line": ("Ana, " * (MOST_NAMES + 1), "too_many_names"),
    "too many names after a label": ("Owls: " + "Ana, " * 25_000, "too_many_names"),
    "too many rows": ("Ana\n" * 100_000, "too_many_names"),
    "too many sheets": (xlsx(*[[["Ana"]]] * 21), "too_large"),
    "a zip bomb": (with_sheet(" " * MAX_UNPACKED_BYTES), "too_large"),
    "cells too far apart": (with_sheet(f"<sheetData>{CORNERS}</sheetData>"), "too_large"),
    "entities": (with_sheet(f"<sheetData>{text_row(1, '&b;')}</sheetData>", ENTITIES), "unreadable_file"),
    "too much text": (xlsx([["a" * 400] * 30] * 90), "too_large"),
    "a stray zero byte": (b"Ana\nBen\nCarla\0\nDan\nEve", "unsupported_file"),
    "half a workbook": (SOUND[: len(SOUND) // 2], "unreadable_file"),
    "broken XML": (with_sheet("<sheetData>"), "unreadable_file"),
    "bzip2": (zipped(parts_of(SOUND), zipfile.ZIP_BZIP2), "unreadable_file"),
    "doc, or a password": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "unsupported_file"),
    "a broken ods": (zipped({"mimetype": "", "content.xml": ""}), "unreadable_file"),
    "docx": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "unsupported_file"),
    "pdf": (b"%PDF-1.7\nAna", "unsupported_file"),
    "png": (b"\x89PNG\r\n", "unsupported_file"),
    "rtf": (rb"{\rtf1 Ana}", "unsupported_file"),
    "a web page saved as xls": (b"<html><table>", "unsupported_file"),
    "other bytes": (bytes(range(256)), "unsupported_file"),
}


def refusal(read, data):
    with pytest.raises(Malformed) as refused:
        read(data)
    return refused.value


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_has_its_code(case):
    data, code = REFUSED[case]
    assert refusal(read_class_list, data).code == code


def test_a_zip_that_understates_its_size_is_refused():
    size = (2 * MAX_UNPACKED_BYTES).to_bytes(4, "little")
    bomb = zipped(parts_of(SOUND) | {SHEET: b" " * 2 * MAX_UNPACKED_BYTES})
    assert refusal(read_class_list, bomb.replace(size, (100).to_bytes(4, "little"))).code == "unreadable_file"


@pytest.mark.parametrize("read", [read_approved, lambda text: read_class_list(text).choice().names])
def test_the_limit_on_names_is_exact(read):
    assert len(read("Ana\n\n" * MOST_NAMES)) == MOST_NAMES
    assert refusal(read, "Ana\n" * (MOST_NAMES + 1)).code == "too_many_names"


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("x" * 31, "name_too_long"),
        ("Ana Ben Carla Dan Eva Fay Gus Hal Ian", "name_too_long"),
        ("Be\x07n", "bad_name"),
        ('"Ben\nCarla\nDan"', "bad_name"),
        ("Jos\ufffd", "bad_name"),
        ("#REF!", "bad_name"),
    ],
)
def test_what_cannot_be_mended_is_refused_by_its_line(cell, code):
    refused = refusal(read_class_list, f"sep=;\nName;Age\nAna;9\n\n{cell};9\nEva;9")
    assert (refused.code, str(refused)[:7]) == (code, "Line 5:")


def test_an_approved_list_is_taken_as_written():
    assert read_approved("Name\r\n\r\n1. García,  Ana\rAna\nAna\n") == ("Name", "1. García, Ana", "Ana", "Ana")


@pytest.mark.parametrize(
    ("text", "code", "start"),
    [
        ("Ana\n\nFrancisco Javier Rodríguez Fernández", "name_too_long", "Line 3:"),
        ("Ana\nBe\x07n", "bad_name", "Line 2:"),
        (" \n", "no_names", "No names"),
        pytest.param("a" * (MAX_LIST_BYTES + 1), "too_large", "A list", id="large"),
    ],
)
def test_an_approved_list_is_not_mended(text, code, start):
    refused = refusal(read_approved, text)
    assert refused.code == code
    assert str(refused).startswith(start)
