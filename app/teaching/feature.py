"""How teaching joins the application."""

from app.teaching.paper import pages as paper_pages
from app.teaching.projector import pages as projector_pages
from app.teaching.projector import wall
from app.teaching.reports import api as reports_api
from app.teaching.reports import pages as reports_pages
from app.teaching.unit import pages as unit_pages
from app.teaching.wood import pages as wood_pages
from app.web.feature import Feature

TEACHING = Feature(
    routers=[
        unit_pages.router,
        paper_pages.router,
        reports_pages.router,
        reports_api.router,
        projector_pages.router,
        wall.router,
        wood_pages.router,
    ],
)
