"""The settings, for a command."""

import os
import sys
from difflib import get_close_matches

from pydantic import ValidationError

from app.cli.terminal import fail
from app.settings import Settings

_PREFIX = "WATCH_"
_FOR_TESTS = "WATCH_TEST_"


def read_settings() -> Settings:
    _refuse_unknown_names()
    try:
        return Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        sys.exit(f"watch-game: WATCH_{str(error['loc'][0]).upper()}: {error['msg'].removeprefix('Value error, ')}")


def _refuse_unknown_names() -> None:
    """A misspelt one would leave the site open, or a command on the wrong database."""
    known = [name.upper() for name in Settings.model_fields]
    for name, value in sorted(os.environ.items()):
        short = name.upper().removeprefix(_PREFIX)
        if value and name.upper().startswith(_PREFIX) and not name.startswith(_FOR_TESTS) and short not in known:
            containing = [each for each in known if short in each]
            (nearest,) = get_close_matches(short, containing or known, n=1, cutoff=0)
            fail(f"{name} is not a setting. The nearest is {_PREFIX}{nearest}. Correct it or unset it.")
