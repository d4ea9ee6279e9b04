"""The server's log. No line of it may hold what opens a match or a group, or signs anyone in."""

import logging
import re
import traceback
from typing import Any

_QUOTED_OBJECT = re.compile(r"[(<{\n].*", re.DOTALL)


class Discreet(logging.Formatter):
    """Says where an error arose and of what kind it is. Its message, which may quote any value, is left out."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().rstrip()
        if record.name == "asyncio":  # it goes on to show the task or the call, with the arguments
            message = _QUOTED_OBJECT.sub("", message)
        error = record.exc_info[1] if record.exc_info else None
        lines = [f"{self.formatTime(record)} {record.levelname} {message}"]
        return "\n".join(lines + (_traced(error, set()) if error else []))


def _traced(error: BaseException, seen: set[int]) -> list[str]:
    """Its causes first, as Python shows them."""
    if id(error) in seen:
        return []
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    causes = [*filter(None, [cause]), *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return [
        *(line for each in causes for line in _traced(each, seen)),
        "Traceback (most recent call last):",
        *(frame.rstrip() for frame in traceback.format_tb(error.__traceback__)),
        f"{kind}: {error.strerror}" if isinstance(error, OSError) and error.strerror else kind,
    ]


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": f"{__name__}.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"watch": {"level": "INFO"}},
}
