"""Mistakes in the hosting guide that would fail without a word."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from tests.storage.samples import filled
from tests.support.server import COMMAND

GUIDE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_the_unit_keeps_settings_where_systemd_expands_no_percent_sign():
    unit = re.search(r"```ini\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert "EnvironmentFile=/" in unit
    assert "WATCH_" not in unit


def test_the_commands_act_on_the_units_database(tmp_path):
    """The guide's own text, with this folder for the system's and with no change of user."""
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE.replace("/var/lib/watch", str(tmp_path)), re.DOTALL)
    settings, script, commands = (
        next(each for each in blocks if each.startswith(start)) for start in ("WATCH_DATABASE", "#!", "systemctl")
    )
    (tmp_path / "watch.env").write_text(settings)
    script = script.replace("/etc/", f"{tmp_path}/")
    (tmp_path / "watch-game").write_text(re.sub(r"runuser .*/watch-game", shlex.join(COMMAND), script))
    (tmp_path / "watch-game").chmod(0o755)
    filled(f"sqlite:///{tmp_path}/watch.db")
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    said = subprocess.check_output(["sh", "-ec", commands.partition("\n")[2]], env=environment, text=True)
    assert "Matches replayed: 9. Faults found: 0" in said


def test_every_install_uses_the_tested_versions():
    assert set(re.findall(r"pip install (\S+ \S+)", GUIDE)) == {"-c constraints.txt"}
