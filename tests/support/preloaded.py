"""What a server imports and prepares. One process imports this, and the tests' servers are forks of that process."""

import gc

import psycopg  # noqa: F401
import py_vapid  # noqa: F401
import uvicorn.protocols.websockets.websockets_sansio_impl  # noqa: F401
from sqlalchemy.orm import configure_mappers

import app.cli.hosting.process
import app.cli.hosting.worker
import app.engine.kernel
import app.main
from app.core.languages import LANGUAGES, translations
from tests.support.routes import share_routes

share_routes()
app.main.build_api(False, None)
configure_mappers()
for language in LANGUAGES:
    translations(language)
gc.freeze()
