"""Finding a request's route without trying every one."""

import re
from functools import cached_property

from fastapi import APIRouter
from starlette.routing import Match, Route, WebSocketRoute
from starlette.types import Scope

_NAMED_GROUP = re.compile(r"\(\?P<\w+>")


class Router(APIRouter):
    """Passes over a path that is none of its own in one step. Trying each route cost more than answering.

    Include it with no prefix, and with all its routes.
    """

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if self._paths.match(scope["path"].removeprefix(scope.get("root_path", ""))):
            return super().matches(scope)
        return Match.NONE, {}

    @cached_property
    def _paths(self) -> re.Pattern[str]:
        patterns = (each.path_regex.pattern if isinstance(each, Route | WebSocketRoute) else "" for each in self.routes)
        return re.compile(_NAMED_GROUP.sub("(?:", "|".join(patterns)))
