"""What a server imports. One process imports this, and the tests' servers are forks of that process."""

import gc

import psycopg  # noqa: F401

import app.cli.hosting.process
import app.engine.kernel
import app.main
from tests.support.routes import share_routes

share_routes()
app.main.build_api(False, None)
gc.freeze()
