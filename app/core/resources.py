"""Where templates, static files, manuals and migrations are: in an installed wheel, or beside a checkout's `app`."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_HOME = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _HOME / "templates"
STATIC = _HOME / "static"
DOCS = _HOME / "docs"
MIGRATIONS = _HOME / "migrations"
LOCALES = _PACKAGE / "locales"
