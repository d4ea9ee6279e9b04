"""Every router of the application."""

from functools import cache

from app import main
from app.main import FEATURES
from app.web import plumbing

ROUTERS = [plumbing.router, *(router for feature in FEATURES for router in feature.routers)]


def share_routes():
    """Preparing the routes is most of the work of starting a site, so the sites of one process share them."""
    main.build_api = cache(main.build_api)
