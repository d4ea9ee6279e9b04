"""What a server imports. One process imports this, and the tests' servers are forks of that process."""

import gc

import psycopg  # noqa: F401

import app.cli.hosting.process
import app.engine.kernel  # noqa: F401

gc.freeze()
