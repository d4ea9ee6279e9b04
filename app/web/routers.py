"""Every router. They are tried in this order, so those that take moves come first."""

from app.web.api import matches as api_matches
from app.web.api import me as api_me
from app.web.api import study as api_study
from app.web.pages import home, plumbing
from app.web.pages.match import actions, page, socket
from app.web.pages.player import links, settings
from app.web.pages.study import analysis, history, learn, puzzles, records, review

ROUTERS = (
    actions.router,
    api_matches.router,
    socket.router,
    page.router,
    plumbing.router,
    home.router,
    review.router,
    history.router,
    records.router,
    analysis.router,
    puzzles.router,
    learn.router,
    settings.router,
    links.router,
    api_me.router,
    api_study.router,
)
