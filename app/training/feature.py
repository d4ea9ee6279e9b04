"""How training joins the application."""

from app.review.reviewer import mistakes_found
from app.training import api
from app.training.pages import courses, puzzles, run, training, tutorial
from app.training.training import keep_mistakes
from app.web.feature import Feature

mistakes_found.add(keep_mistakes)

TRAINING = Feature(
    routers=[puzzles.router, tutorial.router, training.router, courses.router, run.router, api.router],
)
