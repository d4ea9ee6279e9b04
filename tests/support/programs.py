"""The programs that some tests need besides Python."""

import os
import socket

import pytest


def missing(what):
    """CI has everything, so there a missing program is a failure. Elsewhere the skip is reported."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
