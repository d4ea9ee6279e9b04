"""Each test starts a new Python, on a copy of the package whose cache folders it controls."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import app

SOLVE = """
import asyncio, gc, sys
from app.engine import Engine
from app.rules import Layout, Position

interval = sys.getswitchinterval()
engine = Engine()
engine.start()
analysis = asyncio.run(engine.analyse(Position(Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"))))
assert engine.ready and gc.isenabled() and abs(sys.getswitchinterval() - interval) < 1e-5
print(analysis.value, "cached" if sys.modules["app.engine.kernel"].solve.stats.cache_hits else "compiled")
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the user's cache only on Linux")


@pytest.fixture
def python(tmp_path):
    """Runs code on an install that cannot hold a cache. A file is in the folder's place, which stops even root."""
    shutil.copytree(Path(app.__file__).parent, tmp_path / "app", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "app/engine/__pycache__").touch()
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}

    def run(code):
        done = subprocess.run(
            [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


def test_importing_the_engine_loads_no_numba(python):
    assert (
        python("import sys, app.engine; app.engine.Engine(); print({'numba', 'numpy'} & set(sys.modules))") == "set()"
    )


def test_a_read_only_install_uses_the_users_cache_and_survives_damage_to_it(python, tmp_path):
    assert python(SOLVE) == "6 compiled"
    assert python(SOLVE) == "6 cached"
    [entry] = (tmp_path / "cache").rglob("kernel.solve*.nbc")
    entry.write_bytes(b"damaged")
    assert python(SOLVE) == "6 compiled"


def test_with_no_writable_folder_it_compiles_in_memory(python, tmp_path):
    (tmp_path / "cache").touch()
    assert python(SOLVE) == "6 compiled"
