"""Matches between simulated players, and solving what the coach sets."""

import re
from random import Random

from app.engine.coach.tries import TryResult, try_out
from app.engine.puzzles import Goal, parse_exercise_id, pose
from app.rules import Position, parse_squares, square_name
from benchmarks.coach import played, seeing
from tests.support.pages import press
from tests.support.players import Seated
from tests.support.server import until

BLUNDER = ["c3", "a1", "c2", "a2", "b2", "b2"]
"""On `LAYOUT`, the starter is winning, steps beside the setter, and is caught."""


def simulated(client, turns, rounds, token=None, other=None, seed=1):
    """Ana, who sees that many turns, has played Ben, who sees two."""
    ana, chance = Seated.create(client, token, name="Ana", rounds=rounds, starter="me"), Random(seed)
    ben = ana.invite(token=other)
    seats, choosers, version = [ana, ben], [seeing(turns), seeing(2)], 1
    for _ in range(rounds):
        position = played(*choosers, chance)
        version = seats[1].act("layout", version=version, layout=str(position.layout))["version"]
        for ply, square in enumerate(position.moves):
            version = seats[ply % 2].act("play", version=version, square=square_name(square))["version"]
        seats, choosers = seats[::-1], choosers[::-1]
    return ana, ben


def worked_out(player):
    return until(lambda: not (stats := player.get("/me/statistics"))["accuracy_pending"] and stats)


def exercise_on(page):
    """The exercise on a page, and the squares played in it."""
    name, _, so_far = re.search(r'data-board="([^"]*)"', page.text)[1].partition("/")
    goal, position = parse_exercise_id(name)
    assert goal is not Goal.SWAP
    return pose((goal, position)), parse_squares(so_far)


def right_square(page):
    return square_name(try_out(exercise_on(page)).answers[0])


def wrong_square(page):
    exercise, so_far = exercise_on(page)
    position: Position = try_out((exercise, so_far)).position
    return next(square_name(s) for s in position.legal if try_out((exercise, (*so_far, s))).result is TryResult.WRONG)


def solve(browser, page):
    while "data-locked" not in page.text:
        page = press(browser, page, right_square(page))
    return page


def link(page, element_id):
    return re.search(rf'id="{element_id}"[^>]*? href="([^"]*)"', page.text)[1].replace("&amp;", "&")
