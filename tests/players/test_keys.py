import math
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.players.devices import label_of
from app.players.key_text import WORDS, WORDS_IN_A_KEY
from app.players.keys import Keys
from app.web import limits
from tests.support.commands import contents
from tests.support.people import call, id_of, key_of, signed_in
from tests.support.players import Seated, ok, pair, refused
from tests.support.site import another_browser, site

WRONG = "bada-bada-bada-bada-bada"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)


def sign_in(client, key):
    return client.post("/api/v1/sign-in", json={"key": key})


def test_a_key_has_sixty_bits():
    assert WORDS_IN_A_KEY * math.log2(len(set(WORDS))) >= 60


def test_a_key_signs_in_however_it_is_typed_and_only_its_hash_is_stored(client):
    ana = Seated.create(client, name="Ana")
    key = key_of(ana)
    assert re.fullmatch(r"[a-z]{4}(-[a-z]{4}){4}", key)
    accented = key.translate(str.maketrans("aeiou", "áéíóü"))
    for typed in (
        key,
        key.upper(),
        f"  {key.replace('-', ' ')}\n",
        key.replace("-", ""),
        key.replace("-", " – ").title() + ".",
        accented.upper(),
        key.replace("o", "0").replace("i", "l"),
        f"https://example.org/sign-in#{key}",
    ):
        phone = signed_in(ana, typed)
        assert (phone.token != ana.token, id_of(phone)) == (True, id_of(ana)), typed
    stored = str(contents(client.app.site.settings.database_url))
    assert key not in stored
    assert key.replace("-", "") not in stored


def test_a_new_key_ends_the_old_and_forgetting_ends_both(client):
    ana = Seated.create(client)
    old, new = key_of(ana), key_of(ana)
    assert refused(sign_in(client, old), 401) == "bad_key"
    phone = signed_in(ana, new)
    ok(call(ana, "DELETE", "/me"), 204)
    assert refused(sign_in(client, new), 401) == "bad_key"
    assert refused(call(phone, "GET", "/me"), 401) == "no_token"


@pytest.mark.parametrize("typed", ["", WRONG, WRONG[:-1], "\x00" * 20, "é" * 5000])
def test_a_wrong_key_is_refused(client, typed):
    assert refused(sign_in(client, typed), 401) == "bad_key"


def test_an_id_is_no_credential(client):
    ana, ben = pair(client)
    assert [each["id"] for each in ana.state()["players"].values()] == [id_of(ana), id_of(ben)]
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {id_of(ana)}"}).status_code == 401


def test_devices_are_listed_and_signed_out(client):
    ana, ben = pair(client)
    phone = signed_in(ana, key_of(ana), **{"User-Agent": IPHONE})
    this, other = ana.get("/me/devices")["devices"]
    assert (this["current"], other["current"], other["label"]) == (True, False, "Safari · iPhone")
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT[\d:]{8}Z", other["last_seen"])
    assert refused(call(ben, "DELETE", f"/me/devices/{other['id']}"), 404) == "no_such_device"
    ok(call(ana, "DELETE", f"/me/devices/{other['id']}"), 204)
    assert refused(call(phone, "GET", "/me"), 401) == "no_token"
    assert [each["id"] for each in ana.get("/me/devices")["devices"]] == [this["id"]]


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        (
            "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36",
            "Chrome · Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0", "Firefox · Windows"),
        (
            "Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36",
            "Chrome · Chromebook",
        ),
        ("python-httpx/0.29", "python-httpx"),
        ("<script>", None),
    ],
)
def test_a_device_is_called_what_its_owner_would_call_it(user_agent, label):
    assert label_of(user_agent) == label


def test_guessing_is_limited_and_the_class_still_gets_in(sqlite_url, ready_engine, monkeypatch):
    turns = []
    monkeypatch.setattr(limits, "_GUESS_SECONDS", 0.05)
    monkeypatch.setattr(limits.WRONG_GUESSES, "per_address", 30)
    with site(sqlite_url, ready_engine) as client:
        keys = [key_of(Seated.create(client)) for _ in range(3)]
        pupil = another_browser(client)
        pupil.get("/sign-in")
        tries = [pupil.post("/sign-in", data={"key": WRONG}, headers={"HX-Request": "true"}) for _ in range(11)]
        assert [each.status_code for each in tries] == [401] * 10 + [429]

        statuses = [sign_in(client, WRONG).status_code for _ in range(limits.WRONG_GUESSES.per_address)]
        assert statuses == [401] * (limits.WRONG_GUESSES.per_address - 10) + [429] * 10
        for key in keys:
            classmate = another_browser(client)
            classmate.get("/sign-in")
            classmate.post("/sign-in", data={"key": key})
            assert classmate.get("/api/v1/me").status_code == 200

        # Past the limit, no number of connections gets more keys checked than there are turns.
        keys_use_case = client.app.site.services[Keys]
        monkeypatch.setattr(limits, "_GUESS_SECONDS", 1)
        monkeypatch.setattr(limits, "_LONGEST_WAIT_SECONDS", 2.5)
        real = keys_use_case.sign_in
        monkeypatch.setattr(keys_use_case, "sign_in", lambda *typed: turns.append(time.monotonic()) or real(*typed))
        with ThreadPoolExecutor(20) as threads:
            assert {each.status_code for each in threads.map(sign_in, [client] * 20, [WRONG] * 20)} == {429}
        assert 1 <= len(turns) < 10
