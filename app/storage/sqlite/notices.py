"""Notices between processes on one SQLite file, as datagrams on the loopback interface.

Each server keeps a file named `server-PORT-KEY` locked beside the database. Only a process that can list that
folder knows the key, and a datagram without it is ignored.
"""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.storage.database import LONGEST_WAIT_SECONDS
from app.storage.notices import Notice, Notices
from app.storage.private_files import FILE_MODE

_LOOPBACK = "127.0.0.1"
_ROLL_CALL = ""  # the packet that says that a server has come or gone


def roll_call(folder: Path) -> AbstractContextManager[object]:
    """While this is held, no server can join."""
    return FileLock(folder / "roll-call", timeout=LONGEST_WAIT_SECONDS, mode=FILE_MODE)


def running_servers(folder: Path) -> list[Path]:
    """The files of the servers that are alive. Those that dead servers left are removed. Hold the `roll_call`."""
    alive = []
    for path in folder.glob("server-*"):
        try:
            with FileLock(path, timeout=0, mode=FILE_MODE):
                pass
        except Timeout:
            alive.append(path)
        else:
            path.unlink(missing_ok=True)
    return alive


class LoopbackNotices(Notices, asyncio.DatagramProtocol):
    def __init__(self, folder: Path, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> None:
        super().__init__(deliver, reconnected)
        self._folder = folder
        self._key = secrets.token_hex(16)
        self._peers: dict[int, str] = {}

    async def start(self) -> None:
        self._transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: self, local_addr=(_LOOPBACK, 0)
        )
        self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self._file = self._folder / f"server-{self._transport.get_extra_info('sockname')[1]}-{self._key}"
        self._alive = FileLock(self._file, mode=FILE_MODE, thread_local=False)
        with roll_call(self._folder):  # or a server that starts with us could sweep our file away
            self._alive.acquire()
            running_servers(self._folder)
        self._find_peers()
        self._send(_ROLL_CALL)

    async def stop(self) -> None:
        self._alive.release()
        with suppress(OSError):
            self._file.unlink()
        self._send(_ROLL_CALL)
        self._peers = {}
        self._transport.close()

    @property
    def alone(self) -> bool:
        return not self._peers

    def _find_peers(self) -> None:
        names = (path.name.split("-") for path in self._folder.glob("server-*") if path != self._file)
        self._peers = {int(port): key for _, port, key in names}

    def _send(self, packet: str) -> None:
        for port, key in self._peers.items():
            self._transport.sendto((key + packet).encode(), (_LOOPBACK, port))

    def datagram_received(self, data: bytes, addr: object) -> None:
        key, packet = data[: len(self._key)], data[len(self._key) :]
        if not secrets.compare_digest(key, self._key.encode()):
            return
        if packet:
            self._received(packet.decode())
        else:
            self._find_peers()
            self._reconnected()
