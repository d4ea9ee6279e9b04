"""A group through the JSON API."""

from tests.support.people import call, id_of, signed_in
from tests.support.players import Seated, ok

NAMES = ("Ana", "Ben", "Cleo", "Dan", "Eva", "Fran", "Gus", "Hana")


class Group:
    """`leader` made it. `pupils` maps the ids of those whom it made to a device of each, in the list's order."""

    def __init__(self, client, names=(), name="Class 4B"):
        made = ok(client.post("/api/v1/groups", json={"name": name, "leader_name": "Miss Li"}), 201)
        self.client, self.id, self.code = client, made["group"]["id"], made["group"]["code"]
        self.leader, self.path = Seated(client, made["token"], None), f"/groups/{self.id}"
        self.pupils, self.keys = {}, {}
        if names:
            self.add(names)

    @property
    def ids(self):
        return list(self.pupils)

    def send_list(self, body, **params):
        return self.client.post(f"/api/v1{self.path}/members", content=body, params=params, headers=self.leader.headers)

    def add(self, names):
        added = ok(self.send_list("\n".join(names)), 201)["members"]
        for each in added:
            self.keys[each["id"]], self.pupils[each["id"]] = each["key"], signed_in(self.leader, each["key"])
        return [each["id"] for each in added]

    def join(self, name, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        joined = ok(self.client.post("/api/v1/groups/join", json={"code": self.code, "name": name}, headers=headers))
        player = Seated(self.client, joined["token"], None)
        self.pupils[id_of(player)] = player
        return player

    def lead(self, method, path="", **body):
        return call(self.leader, method, self.path + path, **body)

    def state(self):
        return self.leader.get(self.path)

    def ratings(self):
        return {each["id"]: each["rating"] for each in self.state()["members"]}

    def tournament(self, format="swiss", players=None, **fields):
        body = {"name": "Spring cup", "format": format, "players": self.ids if players is None else players, **fields}
        return Tournament(self, ok(self.lead("POST", "/tournaments", **body), 201)["id"])


class Tournament:
    def __init__(self, group, tournament_id):
        self.group, self.id, self.path = group, tournament_id, f"/tournaments/{tournament_id}"

    def lead(self, method, path="", **body):
        return call(self.group.leader, method, self.path + path, **body)

    def state(self):
        return ok(self.lead("GET"))

    def scores(self):
        return {each["player"]: each["score"] for each in self.state()["standings"]}

    def start(self):
        return ok(self.lead("POST", "/stages"), 201)["stages"][-1]

    def seat(self, pairing, side):
        player = self.group.pupils[pairing[side]]
        return Seated(player.client, player.token, pairing["match"])

    def finish(self, pairing):
        """Whoever is earlier in the class list wins."""
        order = self.group.ids
        return self.seat(pairing, max(("orange", "pink"), key=lambda side: order.index(pairing[side]))).act(
            "resign_match"
        )

    def play_stage(self):
        stage = self.start()
        for pairing in stage["pairings"]:
            self.finish(pairing)
        return stage


def play_out(orange, pink, rounds=None):
    """Orange takes the first legal square and pink the last, until the match is over or that many rounds have ended."""
    seats, state = {"orange": orange, "pink": pink}, orange.state()
    while state["status"] == "playing" and len(state["rounds"]) <= (rounds or 99):
        state = seats[state["to_act"]].act(
            "play", version=state["version"], square=state["legal"][-(state["to_act"] == "pink")]
        )
    return state
