"""Class tablets, through the JSON API and as browsers."""

from tests.support.people import call
from tests.support.players import Seated, ok


class Tablet:
    def __init__(self, group):
        made = ok(group.lead("POST", "/tablets"), 201)
        self.group, self.id, self.table, self.token = group, made["id"], made["table"], made["token"]

    def at(self, match_id=None):
        return Seated(self.group.client, self.token, match_id)

    def sign_in(self, player_id, pictures=None):
        pictures = pictures or pictures_of(self.group)[player_id]
        return call(self.at(), "POST", "/sign-in", player=player_id, pictures=pictures)

    def pupil(self, player_id):
        return Seated(self.group.client, ok(self.sign_in(player_id))["token"], None)

    def open_in(self, browser):
        browser.cookies.set("watch_tablet", self.token, domain="testserver.local")
        return browser


def pictures_of(group):
    return ok(group.lead("GET", "/pictures"))["pictures"]


def tap_pictures(browser, path, pictures):
    return browser.post(path, data=dict(zip(("first", "second"), pictures, strict=True)))
