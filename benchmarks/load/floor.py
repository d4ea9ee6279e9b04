"""The floor: a bare async FastAPI route that inserts one row in SQLite and commits, on the product's own stack."""

import argparse
import sqlite3

import uvicorn
from fastapi import FastAPI, Response
from pydantic import BaseModel
from starlette.websockets import WebSocket


class Action(BaseModel):
    version: int
    type: str
    square: str | None = None
    layout: str | None = None


def application(path: str) -> FastAPI:
    app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False})
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute("CREATE TABLE action (match_id TEXT, version INTEGER, data TEXT)")

    @app.post("/api/v1/matches/{match_id}/actions")
    async def act(match_id: str, body: Action) -> Response:
        database.execute("INSERT INTO action VALUES (?, ?, ?)", (match_id, body.version, body.square or body.layout))
        return Response(b'{"version":%d}' % (body.version + 1), media_type="application/json")

    @app.get("/healthz")
    async def health() -> Response:
        return Response()

    async def idle(socket: WebSocket) -> None:
        """The baseline for an idle page's memory."""
        await socket.accept()
        await socket.send_text('data-version="0"')
        await socket.receive()

    app.router.add_websocket_route("/m/{match_id}/live", idle)
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--port", type=int, required=True)
    options = parser.parse_args()
    uvicorn.run(
        application(options.database),
        host="127.0.0.1",
        port=options.port,
        loop="uvloop",
        http="httptools",
        access_log=False,
        server_header=False,
        timeout_keep_alive=65,
        ws_per_message_deflate=False,
    )


if __name__ == "__main__":
    main()
