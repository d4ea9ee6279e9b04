"""Keeping a Cloudflare quick tunnel open, for `serve --share`."""

import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from app.cli.hosting import tether
from app.cli.hosting.announcing import say, terminal_qr_code
from app.cli.terminal import fail

FIRST_WAIT_SECONDS = 10
"""How long the server waits for an address before it starts without one."""
SILENT_SECONDS = 60
"""A tunnel that has given no address by then is started again."""
RETRY_SECONDS = 1
"""It doubles while tunnels keep failing, because the service refuses those who ask too often."""
_LONGEST_RETRY_SECONDS = 60
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w-]|\.\w)")
_DROPPED = "Unauthorized: Tunnel not found"
"""What cloudflared logs for ever, without ending, once the service has dropped its tunnel."""
_HOW_TO_INSTALL = {
    "darwin": "Install it with: brew install cloudflared",
    "win32": "Install it with: winget install --id Cloudflare.cloudflared",
}
_ON_LINUX = "Install the cloudflared package for your Linux from https://pkg.cloudflare.com"


def find_cloudflared() -> str:
    program = shutil.which("cloudflared")
    if program is None:
        fail(f"--share needs the program cloudflared. {_HOW_TO_INSTALL.get(sys.platform, _ON_LINUX)}")
    return program


def address_in(line: str) -> str | None:
    found = _ADDRESS.search(line)
    return found[0] if found else None


class Tunnel:
    """Its address is in `address_file`, where every worker reads it. The file is empty while there is none."""

    def __init__(self, program: str, port: int, folder: Path) -> None:
        self.address_file, config = folder / "address", folder / "config.yml"
        self.address_file.touch()
        config.write_text("no-autoupdate: true\n")  # the rules in the user's own file would override --url
        options = ["--config", str(config), "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
        self._command = [sys.executable, "-I", tether.__file__, program, "tunnel", *options]
        self._process: subprocess.Popen[str] | None = None
        self._starting = threading.Lock()
        self._tried, self._closed = threading.Event(), threading.Event()
        self._keeper = threading.Thread(target=self._keep_open, name="watch-tunnel", daemon=True)
        self._last_trouble = ""

    def open(self) -> None:
        say("Opening a tunnel. Cloudflare carries your friends' traffic, and can read it.")
        self._keeper.start()
        if not self._tried.wait(FIRST_WAIT_SECONDS):
            say("The tunnel is slow to open. You can play here meanwhile.")

    def close(self) -> None:
        with self._starting:
            self._closed.set()
            self._stop_process()
        if self._keeper.is_alive():
            self._keeper.join(5)

    def _keep_open(self) -> None:
        pause = RETRY_SECONDS
        while process := self._start_process():
            began = time.monotonic()
            with process:
                trouble = self._follow(process.stdout or ())
            if self._closed.is_set():
                return
            if trouble != self._last_trouble:
                say(trouble)
            self._last_trouble = trouble
            self._tried.set()
            if time.monotonic() - began > _LONGEST_RETRY_SECONDS:
                pause = RETRY_SECONDS
            self._closed.wait(pause)
            pause = min(pause * 2, _LONGEST_RETRY_SECONDS)

    def _start_process(self) -> "subprocess.Popen[str] | None":
        with self._starting:
            if self._closed.is_set():
                return None
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # Ctrl+C is for the server, which then closes the tunnel
            )
            return self._process

    def _stop_process(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()

    def _follow(self, log: Iterable[str]) -> str:
        """Reads one run's log to its end, and says what went wrong."""
        address, last_words = None, "nothing"
        patience = threading.Timer(SILENT_SECONDS, self._stop_process)
        patience.daemon = True
        patience.start()
        for line in log:
            if address is None and (address := address_in(line)):
                patience.cancel()
                self._publish(address)
            elif address is None and line.strip():  # later lines quote the addresses of matches
                last_words = "".join(filter(str.isprintable, line.strip()))[:300]
            elif _DROPPED in line:
                self._stop_process()
        patience.cancel()
        self.address_file.write_text("")
        if address:
            return "The tunnel has closed, and its links with it. Opening another."
        return f"The tunnel did not open, so friends cannot come yet. Trying again. cloudflared said: {last_words}"

    def _publish(self, address: str) -> None:
        self.address_file.write_text(address)
        say(f"Friends whom you invite reach it at {address}", terminal_qr_code(address))
        self._last_trouble = ""
        self._tried.set()


@contextmanager
def tunnel_to(program: str, port: int) -> Iterator[Tunnel]:
    with TemporaryDirectory(prefix="watch-tunnel-") as folder:
        tunnel = Tunnel(program, port, Path(folder))
        try:
            yield tunnel
        finally:
            tunnel.close()
