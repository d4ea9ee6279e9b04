"""The pages."""

from app.web.routing import page_router

router = page_router()
