"""The settings, for a command."""

import sys

from pydantic import ValidationError

from app.core.settings import Settings


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        sys.exit(f"watch-game: WATCH_{str(error['loc'][0]).upper()}: {error['msg'].removeprefix('Value error, ')}")
