"""The markers in pyproject.toml and constraints.txt give each system versions that have wheels for it."""

import subprocess
import sys
import tomllib
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.tournaments.pairing import matching

HOME = Path(__file__).parents[1]
NEEDED = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
PINNED = [line for line in (HOME / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
INTEL_MAC, WINDOWS_ON_ARM = ("darwin", "x86_64"), ("win32", "ARM64")
SYSTEMS = [
    INTEL_MAC,
    WINDOWS_ON_ARM,
    ("darwin", "arm64"),
    ("win32", "AMD64"),
    ("linux", "x86_64"),
    ("linux", "aarch64"),
]


def chosen(lines, system, python="3.13"):
    machine = {"sys_platform": system[0], "platform_machine": system[1], "python_version": python}
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(machine)]


def pins(system, python="3.13"):
    found = [(canonicalize_name(each.name), *each.specifier) for each in chosen(PINNED, system, python)]
    assert len(dict(found)) == len(found), "a package is pinned twice"
    return {name: pin.version for name, pin in found}


@pytest.mark.parametrize("python", ["3.11", "3.14", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS, ids="-".join)
def test_every_package_has_one_pin_and_it_is_allowed(system, python):
    versions = pins(system, python)
    assert set(versions) == {canonicalize_name(Requirement(line).name) for line in PINNED}
    needed = chosen(NEEDED, system, python)
    assert [str(each) for each in needed if versions[canonicalize_name(each.name)] not in each.specifier] == []


@pytest.mark.parametrize("system", SYSTEMS, ids="-".join)
def test_only_intel_macs_are_held_back(system):
    last_wheels = {"numba": "0.62.1", "llvmlite": "0.45.1", "numpy": "2.3.5", "cryptography": "48.0.1"}
    held = {name for name, version in last_wheels.items() if pins(system)[name] == version}
    assert held == (set(last_wheels) if system == INTEL_MAC else set())


@pytest.mark.parametrize("system", SYSTEMS, ids="-".join)
def test_only_windows_on_arm_goes_without_two_compiled_packages(system):
    names = {each.name + "".join(f"[{extra}]" for extra in each.extras) for each in chosen(NEEDED, system)}
    expected = {"networkx"} if system == WINDOWS_ON_ARM else {"rustworkx", "psycopg[binary]"}
    assert names & {"networkx", "rustworkx", "psycopg[binary]"} == expected
    assert "psycopg" in names


def test_the_server_loads_and_pairs_without_them():
    program = """
import sys
sys.modules.update(rustworkx=None, psycopg=None)
import app.cli.hosting.process, app.cli.hosting.worker
from app.tournaments.pairing.matching import heaviest_matching
print(heaviest_matching(4, {(0, 1): 1, (1, 2): 9, (2, 3): 1}))
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=HOME, text=True).strip() == "[(0, 1), (2, 3)]"


@pytest.mark.parametrize("size", [0, 1, 2, 7, 16, 31])
def test_both_libraries_pair_equally_well(size, monkeypatch):
    chance = Random(size)
    weights = {edge: chance.randrange(1, 10**25) for edge in combinations(range(size), 2) if chance.random() < 0.6}
    compiled = matching.heaviest_matching(size, weights)
    monkeypatch.setattr(matching, "_COMPILED", False)
    assert matching.heaviest_matching(size, weights) == compiled
