"""A stand-in for `cloudflared tunnel --url` and for Cloudflare's side of it, on the loopback interface.

It logs as a quick tunnel does, and proxies with the same headers, WebSockets included. It is steered by files in a
folder, and notes there where it listens.
"""

import argparse
import asyncio
import json
import os
import secrets
import shlex
import signal
import ssl
import subprocess
import sys
import time
from pathlib import Path

REAL_ADDRESS = "Stand-In-Visitor"
"""A request header that says which address on the internet the visitor is to have."""
_SET_BY_CLOUDFLARE = ("cf-connecting-ip", "cf-ray", "cf-visitor", "cdn-loop", "x-forwarded-for", "x-forwarded-proto")


class StandIn:
    """For tests. `behave` takes `well`, `slowly` (until told otherwise) or `refusing`."""

    def __init__(self, folder):
        self.folder = folder / "cloudflared"
        self.folder.mkdir()
        program = self.folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-I", __file__, str(self.folder)])} "$@"\n')
        program.chmod(0o755)
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"]
        command = ["openssl", "req", "-x509", *key, "-subj", "/CN=trycloudflare.com", "-out", "certificate.pem"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        (self.folder / "runs").touch()
        self.behave("well")

    def put_before(self, server):
        server.environment["PATH"] = f"{self.folder}{os.pathsep}{server.environment['PATH']}"
        return server

    def behave(self, how):
        (self.folder / "next-behaviour").write_text(how)
        (self.folder / "next-behaviour").replace(self.folder / "behaviour")

    @property
    def runs(self):
        """The `pid`, `arguments`, `host` and `port` of each time that it was started."""
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def url(self):
        return f"https://{self.runs[-1]['host']}"

    def die(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)

    def be_dropped(self):
        """The service forgets the tunnel, as after a laptop's sleep, and the program keeps running."""
        os.kill(self.runs[-1]["pid"], signal.SIGUSR1)


def log(message, level="INF"):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), level, message, file=sys.stderr, flush=True)


def forwarded(head, host):
    """The head of a request as the server gets it, or `None` if it is for another tunnel."""
    first, *lines = head.decode("latin-1").strip().split("\r\n")
    sent = [(name.lower(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
    said = dict(sent)
    if said.get("host") != host:
        return None
    visitor = said.get(REAL_ADDRESS.lower(), "203.0.113.7")
    added = {
        "cdn-loop": "cloudflare; loops=1",
        "cf-connecting-ip": visitor,
        "cf-ray": f"{secrets.token_hex(8)}-MAD",
        "cf-visitor": '{"scheme":"https"}',
        "x-forwarded-for": ",".join(filter(None, [said.get("x-forwarded-for"), visitor])),
        "x-forwarded-proto": "https",
        "connection": "Upgrade" if "upgrade" in said else "close",  # so that every request's head comes past here
    }
    kept = [each for each in sent if each[0] not in (*_SET_BY_CLOUDFLARE, "connection", REAL_ADDRESS.lower())]
    return "\r\n".join([first, *(f"{name}: {value}" for name, value in [*kept, *added.items()]), "", ""])


async def copy(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()


async def run(folder, origin_port):
    host = f"quiet-{secrets.token_hex(3)}-tiles.trycloudflare.com"

    async def carry(reader, writer):
        try:
            if head := forwarded(await reader.readuntil(b"\r\n\r\n"), host):
                from_origin, to_origin = await asyncio.open_connection("127.0.0.1", origin_port)
                to_origin.write(head.encode("latin-1"))
                await asyncio.gather(copy(reader, to_origin), copy(from_origin, writer), return_exceptions=True)
            else:
                writer.write(b"HTTP/1.1 530 \r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
        except (OSError, asyncio.IncompleteReadError):
            pass
        writer.close()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    kept_port = folder / "port"  # as Cloudflare's is always 443
    edge = await asyncio.start_server(
        carry, "127.0.0.1", int(kept_port.read_text()) if kept_port.exists() else 0, ssl=tls
    )
    port = edge.sockets[0].getsockname()[1]
    kept_port.write_text(str(port))
    dropped = 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, log, dropped, "ERR")
    with (folder / "runs").open("a") as runs:
        runs.write(json.dumps({"pid": os.getpid(), "arguments": sys.argv[2:], "host": host, "port": port}) + "\n")
    log("Thank you for trying Cloudflare Tunnel. See the terms (https://www.cloudflare.com/website-terms/).")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    while (behaviour := (folder / "behaviour").read_text()) == "slowly":  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    if behaviour == "refusing":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": connection refused')
    words = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    border = f"+{'-' * (len(words) + 4)}+"
    for line in (border, f"|  {words}  |", f"|  {'https://' + host:{len(words)}}  |", border):
        log(line)
    log("Registered tunnel connection connIndex=0 location=mad01 protocol=quic")
    await edge.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=argparse.FileType())
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url", required=True)
    given = parser.parse_args()
    asyncio.run(run(given.folder, int(given.url.removeprefix("http://127.0.0.1:"))))
