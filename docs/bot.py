"""A bot that accepts every challenge, and plays each match with the server's own solver.

    pip install httpx
    python bot.py http://127.0.0.1:8000 bot-token.txt

The first run makes the player and keeps their token in that file. Every run prints the link to challenge it by.
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import httpx

TILES = "OOOOPPPPKKKSSSBBBWWRRYYTG"


def sign_in(api: httpx.Client, token_file: Path) -> None:
    if not token_file.exists():
        made = api.post("/matches", json={"name": "Robo"}).raise_for_status().json()  # which makes a player
        token_file.touch(0o600)
        token_file.write_text(made["token"])
        api.headers["Authorization"] = f"Bearer {made['token']}"
        act(api, made["match"], "cancel")
    api.headers["Authorization"] = f"Bearer {token_file.read_text().strip()}"
    api.patch("/me", json={"bot": True}).raise_for_status()


def act(api: httpx.Client, state: dict[str, Any], kind: str, **fields: str) -> None:
    """A refusal means that the match has moved on, and then another event is on its way."""
    answer = api.post(f"/matches/{state['id']}/actions", json={"version": state["version"], "type": kind, **fields})
    if answer.status_code != 409:
        answer.raise_for_status()


def take_turn(api: httpx.Client, state: dict[str, Any]) -> None:
    if state["phase"] == "layout":
        tiles = "".join(random.sample(TILES, len(TILES)))
        act(api, state, "layout", layout="/".join(tiles[start : start + 5] for start in range(0, 25, 5)))
    elif state["legal"]:
        position = {"layout": state["rounds"][-1]["layout"], "moves": ",".join(state["rounds"][-1]["moves"])}
        # Asked with no token: the solver does not help a player with a board that they are playing in a group.
        values = httpx.get(f"{api.base_url}analysis", params=position).raise_for_status().json()["moves"]
        act(api, state, "play", square=max(values, key=values.get))


def answer(api: httpx.Client, me: str, kind: str, match_id: str) -> None:
    state = api.get(f"/matches/{match_id}").raise_for_status().json()
    if kind == "challenge":
        api.post(f"/matches/{match_id}/join")
    elif kind in ("takeback", "rematch"):
        act(api, state, f"accept_{kind}")
    elif kind != "turn":
        api.delete(f"/me/inbox/{match_id}")
    elif state["to_act"] and state["players"][state["to_act"]]["id"] == me:
        take_turn(api, state)


def main(site: str, token_file: str) -> None:
    with httpx.Client(base_url=f"{site}/api/v1", timeout=30) as api:
        sign_in(api, Path(token_file))
        me = api.get("/me").json()["id"]
        print(api.put("/me/link").raise_for_status().json()["url"], flush=True)
        while True:
            try:
                with api.stream("GET", "/me/events") as events:
                    for line in events.raise_for_status().iter_lines():
                        if line.startswith("data: "):
                            for item in json.loads(line.removeprefix("data: "))["items"]:
                                answer(api, me, item["kind"], item["match"])
            except httpx.HTTPError as error:
                print(error, file=sys.stderr)
            time.sleep(2)  # the whole inbox comes again on connecting


if __name__ == "__main__":
    main(*sys.argv[1:])
