"""How the home page joins the application."""

from app.home import pages, waiting
from app.web.feature import Feature

HOME = Feature(
    routers=[pages.router, waiting.router],
)
