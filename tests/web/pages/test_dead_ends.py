"""A match that is over offers only the ways on that still work."""

import pytest

from tests.support.groups import NAMES, Group
from tests.support.people import call, friends
from tests.support.players import Seated, ok


def test_a_blocked_rematch_is_not_linked_to(client, browser):
    ana, ben = friends(client)
    ana.act("offer_rematch")
    again, me = ben.act("accept_rematch")["rematch"], browser(ana)
    assert again in me.get(f"/m/{ana.id}").text
    client.portal.call(client.app.site.use_cases.blocking.block_match, again)
    assert again not in me.get(f"/m/{ana.id}").text
    with me.websocket_connect(f"/m/{ana.id}/live") as page:
        assert again not in page.receive_text()


@pytest.mark.parametrize("how", ["blocked", "archived", "opponent removed"])
def test_no_rematch_is_offered_where_the_group_would_refuse_it(client, browser, how):
    group = Group(client, NAMES[:2])
    made = [ok(call(each, "PUT", f"{group.path}/seek"))["match"] for each in group.pupils.values()][-1]
    ana = Seated(client, group.pupils[group.ids[0]].token, made["id"])
    ana.act("resign_match")
    assert 'id="rematch"' in browser(ana).get(f"/m/{ana.id}").text
    if how == "blocked":
        client.portal.call(client.app.site.use_cases.blocking.block_group, group.id)
    elif how == "archived":
        ok(group.lead("PATCH", archived=True))
    else:
        ok(group.lead("DELETE", f"/members/{group.ids[1]}"), 204)
    page = browser(ana).get(f"/m/{ana.id}").text
    assert ('id="rematch"' in page, f"/g/{group.id}" in page) == (False, how != "blocked")
