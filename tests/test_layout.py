"""Rules of the house that import-linter cannot hold."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import app
from app.core.resources import TEMPLATES

APP = Path(__file__).parents[1] / "app"


def holding(pattern, *files):
    return [str(file) for file in files if file.is_file() and re.search(pattern, file.read_text(encoding="utf-8"))]


def test_templates_always_escape():
    assert holding(r"autoescape|\|\s*safe\b", *TEMPLATES.rglob("*")) == []


def test_only_the_terms_look_at_the_kind_of_opponent():
    others = {"terms", "player_data", "queries"}  # the last two look at a column of that name
    sources = [file for file in APP.rglob("*.py") if not others & set(file.with_suffix("").parts)]
    assert holding(r"\.opponent (is|==|!=|in) ", *sources, *TEMPLATES.rglob("*")) == []


def test_no_view_can_be_built_by_position():
    names = (each.name for each in walk_packages(app.__path__, "app."))
    modules = [import_module(name) for name in names if "views" in name.split(".") or name.startswith("app.web.board")]
    classes = {each for module in modules for _, each in inspect.getmembers(module, inspect.isclass)}
    own = [each for each in classes if inspect.getmodule(each) in modules]
    assert [each for each in own if issubclass(each, tuple)] == []
    fields = [field for each in own if dataclasses.is_dataclass(each) for field in dataclasses.fields(each)]
    assert fields
    assert [field.name for field in fields if not field.kw_only] == []
