"""boardgame.io playing Watch: installing it, serving it, and a seat that speaks its socket.io protocol."""

import json
import re
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from websockets.asyncio.client import ClientConnection

from benchmarks.load.games import Move, new_name
from benchmarks.load.processes import ROOT, Server, serving
from benchmarks.load.seats import Opener, Pair, reached
from benchmarks.load.wire import Http, open_socket

STORE = "node-persist@4.0.4"
PACKAGES = ("boardgame.io@0.50.2", STORE)
_STATE_ID = re.compile(rb'"_stateID":(\d+)')
_PING, _PONG, _JOIN, _EVENT = b"2", "3", "40/watch,", "42/watch,"


def install(folder: Path) -> None:
    quietly = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error")
    command = ["npm", "install", "--prefix", str(folder), *quietly, *PACKAGES]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=180)


@asynccontextmanager
async def boardgame_io(installed: Path, store: Path | None) -> AsyncIterator[Server]:
    """With the FlatFile store in a folder, or else the memory store."""
    command = ["node", str(ROOT / "benchmarks/peer/server.js"), *(("--folder", str(store)) if store else ())]
    settings = {"NODE_ENV": "production", "NODE_PATH": str(installed / "node_modules")}
    async with serving(command, "/games", settings) as server:
        yield server


class PeerSeat:
    def __init__(self, socket: ClientConnection, match_id: str, player: str, credentials: str) -> None:
        self._socket, self._match_id, self._player, self._credentials = socket, match_id, player, credentials

    async def listen(self) -> None:
        await self._socket.recv()  # engine.io's greeting
        await self._socket.send(_JOIN)
        await self._socket.recv()
        await self._emit("sync", self._match_id, self._player, self._credentials, 2)
        await self.sees(0)

    async def _emit(self, *event: object) -> None:
        await self._socket.send(_EVENT + json.dumps(event))

    async def send(self, move: Move, version: int) -> None:
        payload = {"type": move.type, "args": [move.value], "playerID": self._player, "credentials": self._credentials}
        await self._emit("update", {"type": "MAKE_MOVE", "payload": payload}, version, self._match_id, self._player)

    async def accepted(self, version: int) -> None:
        """There is no answer. A move that is refused pushes no new version, so the run times out."""

    async def sees(self, version: int) -> None:
        while True:
            message = await self._socket.recv(decode=False)
            if message == _PING:
                await self._socket.send(_PONG)
            elif (found := _STATE_ID.search(message)) and reached(int(found[1]), version):
                return

    async def close(self) -> None:
        await self._socket.close()


def at_peer(port: int) -> Opener:
    async def take_seat(http: Http, match_id: str, player: str) -> PeerSeat:
        joined = await http.post(f"/games/watch/{match_id}/join", {"playerID": player, "playerName": new_name()})
        socket = await open_socket(port, "/socket.io/?EIO=4&transport=websocket")
        return PeerSeat(socket, match_id, player, joined["playerCredentials"])

    async def open_pair() -> Pair:
        with closing(Http(port)) as http:
            match_id = (await http.post("/games/watch/create", {"numPlayers": 2}))["matchID"]
            seats = await take_seat(http, match_id, "0"), await take_seat(http, match_id, "1")
        for seat in seats:
            await seat.listen()
        return Pair(seats, 0)

    return open_pair
