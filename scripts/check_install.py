"""Run the README's `uv tool install`, from a built wheel and from the git repository, and play a match on each.

Usage: python -m scripts.check_install [--python PATH] [--only wheel|git]
"""

import argparse
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.players import LAYOUT, pair, play_round
from tests.support.server import Server

HOME = Path(__file__).parents[1]


def expect(true: bool, what: str) -> None:
    if not true:
        sys.exit(f"The installed game failed: {what}")


def play_a_match(client: httpx.Client) -> str:
    """Returns the match's path in the API."""
    ana, ben = pair(client, rounds=1)
    expect(play_round(ana, ben)["winner"] == "orange", "a whole match")
    for language, words in (("en", "Ana wins the match"), ("es", "Ana gana la partida")):
        page = client.get(f"/m/{ana.id}", headers={"Accept-Language": language}).text
        expect(words in page, f"the match's page in {language}")
    files = re.findall(r'"(/static/[^"]+\.\w+)"', page)
    expect(len(files) >= 5 and all(client.get(path).is_success for path in files), "static files")
    expect(ana.get("/analysis", layout=LAYOUT)["value"] == 6, "the solver")
    expect("Notation" in client.get("/manual/api").text and client.get("/manual/bot.py").is_success, "the API's manual")
    return str(ana.path)


def play(command: Path, folder: Path) -> None:
    folder.mkdir()
    server = Server(f"sqlite:///{folder}/watch.db", folder)
    server.command = ["env", "-C", str(folder), "-u", "PYTHONPATH", str(command), "serve", "--port", str(server.port)]
    with server, server.client() as client:
        client.timeout = 120  # the solver is compiled at the first start
        play_a_match(client)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the Python to install on")
    parser.add_argument("--only", choices=["wheel", "git"], help="install in this way alone")
    chosen = parser.parse_args()
    version = subprocess.check_output([chosen.python, "--version"], text=True).strip()
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, HOME], check=True, stdout=subprocess.DEVNULL)
        places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
        uv = partial(subprocess.run, check=True, cwd=folder, env=os.environ | places)
        options = [
            "--quiet",
            "--python",
            str(Path(chosen.python).absolute()),
            "--constraints",
            str(HOME / "constraints.txt"),
        ]
        sources = {"wheel": str(next(folder.glob("*.whl"))), "git": f"git+{HOME.as_uri()}"}
        for kind in [chosen.only] if chosen.only else sources:
            uv(["uv", "tool", "install", *options, sources[kind]])
            play(folder / "bin" / "watch-game", folder / kind)
            uv(["uv", "tool", "uninstall", "--quiet", "watch-game"])
            print(f"Installed from {kind} on {version}: played a match in both languages.")


if __name__ == "__main__":
    main()
