"""SQLAlchemy compiles each statement once for an engine. Tests open hundreds of engines, so theirs share the work."""

from sqlalchemy import Dialect, Engine, event

_MOST = 5000


class _CompiledStatements(dict):
    """Each engine has a dialect of its own, which is part of the key. Here only its kind counts."""

    @staticmethod
    def _shared(key):
        return tuple(type(part) if isinstance(part, Dialect) else part for part in key)

    def get(self, key, default=None):
        return super().get(self._shared(key), default)

    def __setitem__(self, key, compiled):
        if len(self) > _MOST:  # statements on reflected tables never come again
            self.clear()
        super().__setitem__(self._shared(key), compiled)


def share_compiled_statements():
    shared = _CompiledStatements()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=shared))
