"""Each child is added once, and nothing else of a list is stored."""

import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.groups import Group
from tests.support.pages import Page, text_of
from tests.support.players import ok
from tests.support.site import another_browser, site

LIST = "Name,Role,Medical notes\nAna,student,asthma\nBen,student,eczema\nEva Ruiz,teacher,migraine"


def members(group):
    return [each["name"] for each in group.state()["members"][1:]]


def added(answer):
    body = ok(answer, 201)
    return [each["name"] for each in body["members"]], body["left_out"]


def teacher_of(group):
    teacher = another_browser(group.client)
    teacher.cookies["watch_player"] = group.leader.token
    return teacher


def send(teacher, page, label, **typed):
    _, address, fields = Page(page).pressing(label)
    names = page.text.partition('translate="no">\n')[2].partition("</textarea>")[0]
    return teacher.post(address, data=fields | {"names": names} | typed)


def test_a_name_that_the_group_has_is_not_added_again(client):
    group = Group(client, ["Ana", "Ben"])
    already = [{"text": name, "why": "already_in"} for name in ("ANA", "Ben")]
    assert added(group.send_list("ANA\nBen\nCleo")) == (["Cleo"], already)
    assert added(group.send_list("ANA\nBen")) == ([], already)
    assert added(group.send_list("ANA\nBen\nBen")) == (["Ben"], already)
    assert added(group.send_list("Ana", namesakes="true")) == (["Ana"], [])
    assert added(group.send_list(LIST))[1][:2] == [
        {"text": "Name", "why": "heading"},
        {"text": "Eva Ruiz", "why": "role"},
    ]
    assert members(group) == ["Ana", "Ben", "Cleo", "Ben", "Ana"]


@pytest.mark.parametrize("way", ["api", "pages"])
def test_a_list_sent_twice_at_once_adds_each_child_once(client, way):
    group, text = Group(client, ["Ana"]), "Ana\nAna\nBen\nBen\nCleo"
    teacher = teacher_of(group)
    pages = [teacher.post(f"/g/{group.id}/add", data={"text": text}) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        list(
            threads.map(lambda page: group.send_list(text) if way == "api" else send(teacher, page, "Add them"), pages)
        )
    assert members(group) == text.split()


def test_a_tap_puts_back_what_was_left_out(client):
    group = Group(client, ["Ana", "Ana"])
    teacher = teacher_of(group)
    page = teacher.post(f"/g/{group.id}/add", data={"text": LIST})
    assert "Eva Ruiz Not listed as a pupil Put back Ana Already in the group Put back" in text_of(page)
    assert not any(note in page.text for note in ("asthma", "eczema", "migraine"))
    for _ in range(2):
        page = send(teacher, page, "Put back", put_back=1)
    assert send(teacher, page, "Add them").status_code == 200
    assert members(group) == ["Ana", "Ana", "Ben", "Eva Ruiz", "Ana"]


def test_a_typed_name_that_is_in_already_is_named(client):
    group = Group(client, ["Ana"])
    cards = teacher_of(group).post(f"/g/{group.id}/cards", data={"names": "Ana\nBen"})
    assert ("not added again: Ana" in text_of(cards), members(group)) == (True, ["Ana", "Ben"])


def test_no_step_and_no_refusal_stores_the_list(sqlite_url, ready_engine, tmp_path, monkeypatch):
    with site(sqlite_url, ready_engine) as client:
        send_lists_that_are_not_added(client, monkeypatch)
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("watch.db*") if file.is_file())
    assert (b"CREATE TABLE" in stored, b"asthma" in stored) == (True, False)


def send_lists_that_are_not_added(client, monkeypatch):
    group, written = Group(client), []
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda file: written.append(file))
    teacher, path, bad = teacher_of(group), f"/g/{group.id}", f"{LIST}\n{'x' * 40},student,asthma"
    answers = [
        teacher.post(f"{path}/add", data={"text": LIST}),
        teacher.post(f"{path}/add", data={"text": bad}),
        teacher.post(f"{path}/add", data={"text": LIST, "for": "0" * 20}),
        teacher.post(f"{path}/add", files={"file": ("4b.csv", LIST * 20_000)}),
        teacher.post(f"{path}/names", data={"names": LIST, "draft": "{"}),
        teacher.post(f"{path}/cards", data={"names": bad}),
        teacher_of(Group(client)).post(f"{path}/add", data={"text": LIST}),
        another_browser(client).post(f"{path}/add", data={"text": LIST}),
    ]
    assert [each.status_code for each in answers] == [200, 422, 409, 422, 422, 422, 404, 401]
    assert (written, members(group), bad in answers[1].text) == ([], [], True)
    assert not any(each.history or "asthma" in str(each.headers) for each in answers)
    assert all(len(value) < 100 for each in answers for value in each.cookies.values())
