"""Install the game outside the checkout, from a built wheel and from the git repository, and play a match on each.

Usage: python -m scripts.check_install
"""

import re
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.players import LAYOUT, pair, play_round
from tests.support.server import Server

HOME = Path(__file__).parents[1]


def expect(true: bool, what: str) -> None:
    if not true:
        sys.exit(f"The installed state failed: {what}")


def play(command: Path, folder: Path) -> None:
    folder.mkdir()
    server = Server(f"sqlite:///{folder}/watch.db", folder)
    server.command = ["env", "-C", str(folder), "-u", "PYTHONPATH", str(command), "serve", "--port", str(server.port)]
    with server, server.client() as client:
        ana, ben = pair(client, rounds=1)
        expect(play_round(ana, ben)["winner"] == "orange", "a whole match")
        for language, words in (("en", "Ana wins the match"), ("es", "Ana gana la partida")):
            page = client.get(f"/m/{ana.id}", headers={"Accept-Language": language}).text
            expect(words in page, f"the match's page in {language}")
        files = re.findall(r'"(/static/[^"]+\.\w+)"', page)
        expect(len(files) >= 5 and all(client.get(path).is_success for path in files), "static files")
        expect(ana.get("/analysis", layout=LAYOUT)["value"] == 6, "the solver")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, HOME], check=True, stdout=subprocess.DEVNULL)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / "bin"
        pip: list[str | Path] = [programs / "pip", "--quiet", "--disable-pip-version-check"]
        for kind, source in (("wheel", str(next(folder.glob("*.whl")))), ("git", f"git+{HOME.as_uri()}")):
            subprocess.run([*pip, "install", "--constraint", HOME / "constraints.txt", source], check=True, cwd=folder)
            play(programs / "watch-game", folder / kind)
            subprocess.run([*pip, "uninstall", "--yes", "watch-game"], check=True)
            print(f"Installed from {kind}: played a match in both languages.")


if __name__ == "__main__":
    main()
