"""Players of the JSON API, on any httpx-like client."""

import json

LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
CAPTURE = ("a1", "c3", "a2", "c2", "b2", "b2")
"""On `LAYOUT`, the setter wins 21 by capture."""


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status):
    """The code of an error that has the contract's shape."""
    body = ok(response, status)
    assert set(body) == {"error", "message"}
    assert body["message"]
    return body["error"]


def states(response):
    """The states in an open event stream."""
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line.startswith("data: "))


class Seated:
    """One player in one match."""

    def __init__(self, client, token, match_id):
        self.client, self.token, self.id = client, token, match_id
        self.path = f"/api/v1/matches/{match_id}"
        self.headers = {"Authorization": f"Bearer {token}"}

    @classmethod
    def create(cls, client, token=None, **settings):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        body = ok(client.post("/api/v1/matches", json=settings, headers=headers), 201)
        return cls(client, body["token"], body["match"]["id"])

    def invite(self, client=None, name="Ben", token=None):
        client, headers = client or self.client, {"Authorization": f"Bearer {token}"} if token else {}
        return Seated(
            client, ok(client.post(f"{self.path}/join", json={"name": name}, headers=headers))["token"], self.id
        )

    def state(self):
        """As anyone sees it, or as this player does if it is closed to outsiders."""
        answer = self.client.get(self.path)
        return ok(self.client.get(self.path, headers=self.headers) if answer.status_code == 404 else answer)

    def send(self, kind, version=None, **fields):
        version = self.state()["version"] if version is None else version
        action = {"version": version, "type": kind, **fields}
        return self.client.post(f"{self.path}/actions", json=action, headers=self.headers)

    def act(self, kind, **fields):
        return ok(self.send(kind, **fields))

    def play(self, square):
        return self.act("play", square=square)

    def lay(self, layout=LAYOUT):
        return self.act("layout", layout=layout)

    def get(self, path, **params):
        return ok(self.client.get(f"/api/v1{path}", params=params, headers=self.headers))


def pair(client, other_client=None, **settings):
    """Ana as orange and Ben as pink. Unless told otherwise, Ana lays and Ben starts."""
    ana = Seated.create(client, **({"name": "Ana"} | settings))
    return ana, ana.invite(other_client)


def play_round(orange, pink, moves=CAPTURE):
    """Lay `LAYOUT` if the round needs it, and make the moves, each by whoever is to act."""
    seats, state = {"orange": orange, "pink": pink}, orange.state()
    if state["phase"] == "layout":
        state = seats[state["to_act"]].lay()
    for square in moves:
        state = seats[state["to_act"]].act("play", version=state["version"], square=square)
    return state


def names_in(state):
    return [each and each["name"] for each in state["players"].values()]
