"""Compiling the templates is most of the work of a new site, so all the processes of a test run share it."""

import atexit
import os
import shutil
import tempfile
from functools import partialmethod

from jinja2 import Environment, FileSystemBytecodeCache

_FOLDER = "COMPILED_TEMPLATES_OF_TESTS"


class _CompiledTemplates(FileSystemBytecodeCache):
    def get_bucket(self, environment, name, filename, source):
        """Jinja applies filters to constants as it compiles, so the result depends on the language and the path."""
        variant = [environment.globals.get(each) for each in ("language", "root")]
        return super().get_bucket(environment, f"{variant} {name}", filename, source)


def folder():
    """The first process makes it, and removes it when it ends. Its workers inherit the name."""
    if _FOLDER not in os.environ:
        os.environ[_FOLDER] = tempfile.mkdtemp(prefix="watch-templates-")
        atexit.register(shutil.rmtree, os.environ[_FOLDER], ignore_errors=True)
    return os.environ[_FOLDER]


def share_compiled_templates(path):
    Environment.__init__ = partialmethod(Environment.__init__, bytecode_cache=_CompiledTemplates(path))
