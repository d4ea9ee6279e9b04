"""Every router of the application."""

from app.main import FEATURES
from app.web import plumbing

ROUTERS = [plumbing.router, *(router for feature in FEATURES for router in feature.routers)]
