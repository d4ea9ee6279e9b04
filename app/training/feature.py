"""How training joins the application."""

from app.review.reviewer import mistakes_found
from app.training import api
from app.training.pages import mistakes, path, practice, puzzles, run, tutorial
from app.training.training import keep_mistakes
from app.web.feature import Feature

mistakes_found.add(keep_mistakes)

TRAINING = Feature(
    routers=[puzzles.router, tutorial.router, path.router, practice.router, mistakes.router, run.router, api.router],
)
