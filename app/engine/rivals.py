"""TODO: goes once every import names `app.engine.levels`."""

from app.engine.levels import LADDER, Level

Rival = Level

__all__ = ["LADDER", "Rival"]
