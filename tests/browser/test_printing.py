"""Each sheet fills just its own sides of paper. Spanish is the longer language."""

import re

import pytest

from tests.support.groups import Group


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_sheet_spills_over(person, api, paper):
    group = Group(api, ["Ana", "María Fernanda de los Ángeles"])
    teacher = person(locale="es-ES")
    teacher.context.add_cookies([{"name": "watch_player", "value": group.leader.token, "url": teacher.url}])
    sides = {
        "/paper/board": 2,
        "/paper/rules": 1,
        "/paper/scores": 1,
        "/paper/worksheet?level=5": 1,
        "/paper/worksheet?level=4&answers=1": 1,
        "/paper/letter": 1,
        f"/g/{group.id}/diplomas": 2,
        f"/g/{group.id}/lessons/1": 1,
    }
    printed = {path: teacher.open(path).page.pdf(format=paper) for path in sides}
    assert {path: len(re.findall(rb"/Type /Page\b", pdf)) for path, pdf in printed.items()} == sides
