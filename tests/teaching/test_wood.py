"""Points and matches from wooden boards, in browsers without scripts."""

import pytest

from app.teaching.wood.tapping import Tapped
from tests.support.groups import NAMES, Group
from tests.support.pages import press, text_of

TILES = "BPOKSYSRPWOKBGOPWTSKRBOYP"
ROUND = f"{TILES}-b2-a4-c2-b4-d2"


@pytest.mark.sqlite_only
def test_a_stages_points_are_entered_on_one_screen(client, browser):
    group = Group(client, NAMES[:4])
    cup, teacher = group.tournament(boards="wooden", stages=2), browser(group.leader)
    first, second = cup.start()["pairings"]
    form = teacher.get(f"/t/{cup.id}/points/1")
    refused = press(teacher, form, "Save", **{"orange-1": "21", "pink-1": "7", "orange-2": "9"})
    assert ("Table 2 needs both" in text_of(refused), 'value="21"' in refused.text) == (True, True)
    assert not any(cup.scores().values())
    for _ in range(2):
        assert press(teacher, form, "Save", **{"orange-1": "21", "pink-1": "7"}).status_code == 200
    assert "has just got a result" in text_of(press(teacher, form, "Save", **{"orange-1": "1", "pink-1": "7"}))
    assert "Start stage 2" in text_of(press(teacher, form, "Save", **{"orange-2": "9", "pink-2": "9"}))
    assert cup.scores() == {first["orange"]: 2, first["pink"]: 0, second["orange"]: 1, second["pink"]: 1}
    assert browser(group.pupils[first["pink"]]).post(form.url.path, data={"pink-1": "30"}).status_code == 403


def test_a_tapped_match_is_the_pupils_own_and_is_saved_once(client, browser):
    group = Group(client, NAMES[:2])
    teacher, path = browser(group.leader), f"/g/{group.id}/wood"
    pair = dict(zip(("orange", "pink"), group.ids, strict=True))
    assert "both sides" in teacher.get(path, params={**pair, "pink": pair["orange"]}).text
    assert "no tile of that colour" in teacher.get(path, params={**pair, "taps": "G", "tile": "G"}).text
    assert "must not touch" in teacher.get(path, params={**pair, "taps": f"{TILES}-b2", "square": "b3"}).text
    assert teacher.post(path, data={**pair, "taps": f"{TILES}-b2"}).status_code in (409, 422)
    page = teacher.get(path, params={**pair, "taps": f"{ROUND}_{ROUND[:-3]}", "square": "d2"})
    saved, again = (press(teacher, page, "Save and review") for _ in range(2))
    assert (saved.status_code, again.url) == (200, saved.url)
    match_path = f"/matches/{saved.url.path.split('/')[2]}"
    state = group.pupils[pair["pink"]].get(match_path)
    assert (state["status"], [each["name"] for each in state["players"].values()]) == ("finished", ["Ana", "Ben"])
    assert len(group.leader.get(f"{match_path}/review")["rounds"]) == 2
    assert browser().get(saved.url.path).status_code == 404


def test_taps_are_undone_across_rounds():
    tapped = Tapped.parse(f"{ROUND}_B")
    assert [str(tapped := tapped.undone()) for _ in range(3)] == [f"{ROUND}_", ROUND, ROUND[:-3]]
