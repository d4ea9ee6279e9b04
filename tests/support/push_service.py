"""A push service on loopback, which decrypts what it is sent as the browser would."""

import base64
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.players import ok
from tests.support.server import until


def _b64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Push(NamedTuple):
    content: dict
    headers: dict
    status: int


class Mailbox:
    """One browser's subscription. `answers` are the statuses of the next tries, and after them all are taken."""

    def __init__(self, endpoint):
        self.private, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {"endpoint": endpoint, "keys": {"p256dh": _b64(point), "auth": _b64(self.secret)}}
        self.tries, self.answers, self.retry_after = [], [], None
        self.answering = threading.Event()
        self.answering.set()

    @property
    def taken(self):
        return [push.content for push in self.tries if push.status == 201]

    def gets(self, kind, seconds=20):
        return until(lambda: [each for each in self.taken if each["kind"] == kind], seconds)[-1]


class PushService:
    def __init__(self):
        self.mailboxes, self.strays = {}, []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body, box = self.rfile.read(int(self.headers["content-length"])), service.mailboxes.get(self.path)
                status = 404
                if box is None:
                    service.strays.append(self.path)
                else:
                    content = json.loads(http_ece.decrypt(body, private_key=box.private, auth_secret=box.secret))
                    status = box.answers.pop(0) if box.answers else 201
                    box.tries.append(Push(content, {name.lower(): text for name, text in self.headers.items()}, status))
                    box.answering.wait(60)
                self.send_response(status)
                if box and box.retry_after:
                    self.send_header("Retry-After", box.retry_after)
                self.send_header("Location", "/elsewhere")
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a server that was killed reads no answer
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def mailbox(self):
        path = f"/push/{secrets.token_urlsafe(9)}"
        self.mailboxes[path] = Mailbox(self.origin + path)
        return self.mailboxes[path]

    def subscribe(self, player, language="en"):
        box, headers = self.mailbox(), player.headers | {"Accept-Language": language}
        ok(player.client.put("/api/v1/me/push", json=box.subscription, headers=headers), 204)
        return box

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for box in self.mailboxes.values():
            box.answering.set()
        self._server.shutdown()
        self._server.server_close()
