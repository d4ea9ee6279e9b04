"""The leader's homework page and a challenge's page change without a reload."""

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.groups import NAMES, Group
from tests.support.people import accept, challenge, friends
from tests.support.players import ok


def hears(socket, words):
    assert any(words in socket.receive_text() for _ in range(4))


def test_homework_is_live_for_its_leader_alone(client, browser):
    group = Group(client, NAMES[:2])
    path = f"/g/{group.id}/homework"
    assert f'hx-ws:connect="{path}/live"' in browser(group.leader).get(path).text
    with browser(group.leader).websocket_connect(f"{path}/live") as page:
        hears(page, "What you set appears")
        ok(group.lead("POST", "/homework", theme="reach", lesson=True), 201)
        hears(page, "Done by 0 of 2")
    pupil = browser(group.pupils[group.ids[0]])
    with pupil.websocket_connect(f"{path}/live") as page, pytest.raises(WebSocketDisconnect):
        page.receive_text()


@pytest.mark.parametrize("ending", ["withdrawn", "accepted elsewhere"])
def test_a_challenge_shows_how_it_ends(client, browser, ending):
    ana, ben = challenge(*friends(client))
    with browser(ben).websocket_connect(f"/m/{ana.id}/challenge/live") as page:
        hears(page, "challenges you")
        ana.act("cancel") if ending == "withdrawn" else accept(ben)
        hears(page, "was withdrawn" if ending == "withdrawn" else f'data-go="/m/{ana.id}"')
    with browser(ana).websocket_connect(f"/m/{ana.id}/challenge/live") as page, pytest.raises(WebSocketDisconnect):
        page.receive_text()
