"""A group and its tournaments, through the API."""

import json
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase
from typing import Any, Self

from benchmarks.load.wire import JSON, Http


async def ask(port: int, path: str, token: str | None, content: object = None, method: str = "POST") -> Any:
    """A text is sent as it is, and anything else as JSON."""
    headers = {**JSON, "Authorization": f"Bearer {token}"} if token else JSON
    with closing(Http(port)) as http:
        body = content if isinstance(content, str) else json.dumps(content) if content else ""
        await http.send(method, f"/api/v1{path}", headers, body)
        return json.loads(await http.accepted())


@dataclass(frozen=True)
class School:
    port: int
    group_id: str
    leader: str
    keys: dict[str, str]
    """Each pupil's, by their id."""

    @classmethod
    async def of(cls, port: int, pupils: int) -> Self:
        made = await ask(port, "/groups", None, {"name": "Benchmark"})
        names = [f"Kim {one.upper()}{other}x" for one, other in product(ascii_lowercase, repeat=2)][:pupils]
        added = await ask(port, f"/groups/{made['group']['id']}/members", made["token"], "\n".join(names))
        return cls(port, made["group"]["id"], made["token"], {each["id"]: each["key"] for each in added["members"]})

    async def swiss(self, stages: int, boards: str = "own") -> str:
        plan = {"name": "Cup", "format": "swiss", "players": list(self.keys), "stages": stages, "boards": boards}
        return str((await ask(self.port, f"/groups/{self.group_id}/tournaments", self.leader, plan))["id"])

    async def start_stage(self, tournament_id: str) -> list[dict[str, str]]:
        """Its pairings."""
        started = await ask(self.port, f"/tournaments/{tournament_id}/stages", self.leader)
        return list(started["stages"][-1]["pairings"])
