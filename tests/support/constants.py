"""Giving one of the application's constants another value, so that a test need not wait out a real limit."""

import sys
from pkgutil import resolve_name


def set_constant(monkeypatch, dotted_name, value):
    """In its own module, and in those that have imported it."""
    name, usual = dotted_name.rpartition(".")[2], resolve_name(dotted_name)
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("app.") and vars(module).get(name) is usual:
            monkeypatch.setattr(module, name, value)
