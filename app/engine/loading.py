"""Getting the compiled search into this process."""

from importlib import import_module


def load() -> None:
    import_module("app.engine.kernel")
