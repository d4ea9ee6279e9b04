"""A relay between a browser and a test's server, which can be slow, or go silent as a dead mobile link does."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, port, round_trip_ms=0):
        self._delay = round_trip_ms / 2000
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._dead = [], set()
        self.silent = self._hanging = False
        self.bytes_down = 0
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def go_silent(self):
        """Swallow everything, with no reset. Connections that are open now never recover."""
        self.silent = True
        self._dead.update(self._open)

    def hang(self):
        """Go silent, and leave new connections hanging too."""
        self._hanging = True
        self.go_silent()

    def restore(self):
        self.silent = self._hanging = False

    def cut(self):
        """Refuse everything, as a device with no network does."""
        self.silent = True
        for each in self._open:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                if self._hanging:
                    self._open.append(near)
                    continue
                if self.silent:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._open += [near, far]
                for each in (near, far):  # or the relay would add delays of its own
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink, down):
        on_the_way = SimpleQueue()
        threading.Thread(target=self._deliver, args=(on_the_way, source, sink), daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                self.bytes_down += len(data) * down
                on_the_way.put((time.monotonic() + self._delay, data))
        on_the_way.put((0, b""))

    def _deliver(self, on_the_way, source, sink):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._open):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
