"""A match with a friend who comes through the tunnel of `serve --share`."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, Person, launch
from tests.support.cloudflared import StandIn
from tests.support.players import CAPTURE, Seated
from tests.support.server import Server, until


class FromAfar(Person):
    def __init__(self, browser, url):
        options = {"ignore_https_errors": True, "service_workers": "block", "reduced_motion": "reduce"}
        super().__init__(browser, url, **PHONE, **options)

    def _requested(self, request):
        if not (urlsplit(request.url).hostname or "").endswith(".trycloudflare.com"):
            self.problems.append(request.url)


@pytest.mark.still
def test_a_friend_plays_through_the_tunnel_and_carries_on_after_a_restart(playwright, person, sqlite_url, tmp_path):
    tunnel = StandIn(tmp_path)
    with tunnel.put_before(Server(sqlite_url, tmp_path, "--share")) as server:
        port = until(lambda: tunnel.runs)[-1]["port"]
        # Every name leads to the stand-in, so nothing can reach the real service.
        with launch(playwright, f"--host-resolver-rules=MAP * 127.0.0.1:{port}") as internet:
            host = Seated.create(server.client(), name="Ana", rounds=1)
            ana = person(server.url).sit(host)
            link, code = ana.page.locator("#link"), ana.page.locator("img.qr")
            expect(link).to_have_value(first := f"{tunnel.url}/m/{host.id}")
            first_code = code.get_attribute("src")
            tunnel.die()
            until(lambda: len(tunnel.runs) == 2)
            expect(link).to_have_value(f"{tunnel.url}/m/{host.id}")
            assert (link.input_value(), code.get_attribute("src")) != (first, first_code)
            assert urlsplit(tunnel.url).hostname in code.get_attribute("src")

            ben = FromAfar(internet, tunnel.url).open(link.input_value())
            ben.page.get_by_label("Your name").fill("Ben")
            ben.press("Join")
            ben.page.locator("#panel").wait_for()
            host.lay()
            for ply, square in enumerate(CAPTURE[:3]):
                (ben, ana)[ply % 2].move(square)
            ana.sees_pawn(CAPTURE[2])
            bens_id = host.state()["players"]["pink"]["id"]

            server.stop()
            server.start()
            until(lambda: len(tunnel.runs) == 3 and tunnel.url in host.state()["url"])
            stranger = FromAfar(internet, tunnel.url)
            for path in ("/", f"/m/{host.id}"):
                expect(stranger.open(path).heading).to_have_text("This site is private")

            ana.press("Send Ben a fresh link")
            ben.open(link.input_value()).press("Back to the match")
            ana.press("Back to the match")
            for ply, square in enumerate(CAPTURE[3:]):
                (ana, ben)[ply % 2].move(square)
            ben.sees("Ana wins the match")
            expect(ben.page.locator("html")).to_have_attribute("data-player", bens_id)
            ben.open(f"{tunnel.url}/matches").sees("Ana")
            assert ben.problems + stranger.problems == []
