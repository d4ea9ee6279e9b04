"""What pages say while a shared server has no tunnel."""

from tests.hosting.test_sharing import Shared, browser_of
from tests.support.pages import Page, text_of
from tests.support.players import Seated, ok


def test_cards_and_codes_say_that_it_is_connecting_and_do_not_advise_another_command(tmp_path):
    server = Shared(tmp_path)
    server.tunnel.behave("refusing")
    with server:
        ana = Seated.create(server.client(), name="Ana")
        with browser_of(server.client(), ana) as host:
            host.follow_redirects = True
            _, address, fields = Page(host.get("/key")).pressing("Show my key")
            card = host.post(address, data=fields)
            group = ok(ana.client.post("/api/v1/groups", json={"name": "Club"}, headers=ana.headers), 201)
            pages = [card, host.get(f"/g/{group['group']['id']}"), host.get(f"/m/{ana.id}/qr.svg")]
    for said in map(text_of, pages):
        assert ("connecting to the internet" in said, "--lan" in said) == (True, False)
