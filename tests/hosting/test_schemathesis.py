"""Schemathesis on the OpenAPI document, with a real player and real matches: no 500, on either database."""

import os
import re
import subprocess
import sys

import pytest

from tests.records.samples import CLEAN
from tests.support.commands import succeeds
from tests.support.players import LAYOUT, Seated, ok, play_round
from tests.support.server import Server

pytestmark = pytest.mark.slow

EXAMPLES = os.environ.get("WATCH_TEST_EXAMPLES", "10")
SEED = os.environ.get("WATCH_TEST_SEED", "6")

CONFIGURATION = """
[dictionaries.matches]
values = {matches}

[dictionaries.layouts]
values = ["{layout}"]

[dictionaries.versions]
values = [0, 1, 2, 3, 4, 8]

[parameters]
"path.match_id" = {{ dictionary = "matches", probability = 0.9 }}
"query.layout" = {{ dictionary = "layouts", probability = 0.5 }}
"body.version" = {{ dictionary = "versions", probability = 0.8 }}

# An event stream has no end, and forgetting the player would turn the rest into refusals.
[[operations]]
include-name = [
    "GET /api/v1/matches/{{match_id}}/events",
    "GET /api/v1/me/events",
    "GET /api/v1/groups/{{group_id}}/events",
    "DELETE /api/v1/me",
    "DELETE /api/v1/me/devices/{{id}}",
]
enabled = false
"""


def matches_in_every_state(client):
    waiting = Seated.create(client, name="Ana")
    token = waiting.token
    timed, finished = Seated.create(client, token, clock={"seconds": 600}), Seated.create(client, token, rounds=1)
    play_round(timed, timed.invite(), ["a1", "c3"])
    play_round(finished, finished.invite())
    others = [
        Seated.create(client, token, opponent="local"),
        Seated.create(client, token, opponent="computer", level=1),
    ]
    imported = ok(client.post("/api/v1/records", content=CLEAN, headers=waiting.headers), 201)["match"]["id"]
    return token, [imported, *(each.id for each in (waiting, timed, finished, *others))]


def test_nothing_in_the_document_gives_a_server_error(database_url, tmp_path):
    with Server(database_url, tmp_path, rate_limits="off") as server:
        with server.client() as client:
            token, matches = matches_in_every_state(client)
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(matches=matches, layout=LAYOUT))
        already_logged = len(server.log.read_text())
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
                *("--header", f"Authorization: Bearer {token}", "--seed", SEED, "--max-examples", EXAMPLES),
                *("--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"),
                *("--phases", "examples,coverage,fuzzing", "--generation-database", "none"),
                *("--request-timeout", "120", "--suppress-health-check", "all", "--no-color"),
            ],
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=600,
        )
    assert run.returncode == 0, run.stdout + run.stderr
    log = server.log.read_text()[already_logged:]
    assert "Traceback" not in log
    assert not re.search(r" 5\d\d [\d.]+ms", log)
    assert "POST /api/v1/matches/{match_id}/actions 200" in log
    assert "Faults found: 0" in succeeds(database_url, "check")
