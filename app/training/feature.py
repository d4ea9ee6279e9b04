"""How training joins the application."""

from app.training import api
from app.training.pages import courses, puzzles, run, training, tutorial
from app.web.feature import Feature

TRAINING = Feature(
    routers=[puzzles.router, tutorial.router, training.router, courses.router, run.router, api.router],
)
