"""docs/api.md is the contract, so it must keep up with the code."""

import json
import re
from pathlib import Path

import pytest

from app.matches.model.decisions import ActionType
from tests.support.players import pair, play_round

HOME = Path(__file__).parents[2]
DOC = (HOME / "docs/api.md").read_text(encoding="utf-8")
NEVER_FROM_THE_API = {"bad_puzzle", "no_such_puzzle", "own_opponent", "no_opponent"} | {
    "whose_name",
    "key_made",
    "no_merge",
    "no_votes",
    "no_cookies",
    "repeats_ahead",
    "not_the_opponent",
    "no_such_player",
    "device_full",
    "only_here",
}


def test_every_error_code_is_listed():
    kinds = "Refusal|Malformed|Illegal|Conflict|Forbidden|NotFound|TooMany|BadKey|__init__|malformed|illegal"
    raised = rf'(?:{kinds})\(\s*"(\w+)"'
    sources = "".join(
        path.read_text(encoding="utf-8")
        for path in (HOME / "app").rglob("*.py")
        if "cli" not in path.relative_to(HOME).parts
    )
    codes = {*re.findall(raised, sources), *re.findall(r'return "(\w+)", phrase', sources)}
    assert codes - NEVER_FROM_THE_API == set(re.findall(r"`([a-z_]+)`", DOC.partition("| Status | Codes |")[2]))


@pytest.mark.sqlite_only
def test_every_route_and_action_is_listed(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {re.sub('[a-z]+_id', 'id', path.removeprefix('/api/v1'))}" in DOC
    assert [action for action in ActionType if f"`{action}`" not in DOC] == []


@pytest.mark.sqlite_only
def test_the_example_state_is_real(client):
    example, state = (
        json.loads(re.search(r"```json(.*?)```", DOC, re.DOTALL)[1]),
        play_round(*pair(client), ["a1", "c3"]),
    )
    for seat, player in state["players"].items():
        example["players"][seat]["id"] = player["id"]
    assert example | {key: state[key] for key in ("id", "url", "created_at")} == state
