"""Compiling the templates is most of the work of a new site, so the sites and servers of a test run share it."""

import tempfile
from functools import cache, partialmethod

from jinja2 import Environment, FileSystemBytecodeCache


class _CompiledTemplates(FileSystemBytecodeCache):
    def get_bucket(self, environment, name, filename, source):
        """Jinja applies filters to constants as it compiles, so the result depends on the language and the path."""
        variant = [environment.globals.get(each) for each in ("language", "root")]
        return super().get_bucket(environment, f"{variant} {name}", filename, source)


@cache
def folder():
    """It is removed when the tests end."""
    return tempfile.TemporaryDirectory(prefix="watch-templates-")


def share_compiled_templates(path):
    Environment.__init__ = partialmethod(Environment.__init__, bytecode_cache=_CompiledTemplates(path))
