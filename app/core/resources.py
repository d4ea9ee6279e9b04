"""Where templates, static files and migrations are: inside an installed wheel, or beside a checkout's `app`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _HOME / "templates"
STATIC = _HOME / "static"
MIGRATIONS = _HOME / "migrations"
LOCALES = _PACKAGE / "locales"
