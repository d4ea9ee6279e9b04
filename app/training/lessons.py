"""The path's lessons. Each is a few exercises on one theme, with a line of advice for each.

Who has done a lesson is stored by its exercises' ids, so those must not change.
"""

from dataclasses import dataclass

from app.engine.coach.themes import Theme
from app.rules import Phrase, phrase


@dataclass(frozen=True, slots=True)
class Lesson:
    theme: Theme
    steps: dict[str, Phrase]
    """The advice for each exercise, by its id."""


def _lesson(theme: Theme, *steps: tuple[str, Phrase]) -> tuple[Theme, Lesson]:
    return theme, Lesson(theme, dict(steps))


LESSONS: dict[Theme, Lesson] = dict(
    (
        _lesson(
            "reach",
            ("win-ylwc69a14bk3h2f6r4", phrase("First, every turn: is pink’s colour next to you?")),
            ("safe-rtfhm9tluih16q893z", phrase("Then see which colours pink can step to. Do not land on those.")),
            ("safe-s19j7qgsnps6s1vby5t", phrase("Check each of your steps against each of pink’s.")),
        ),
        _lesson(
            "close",
            ("win-3kb8amzrgk049agfjaopwohz", phrase("A pawn on the next tile can be caught, whatever its colour.")),
            ("safe-kot27rgc0vhwqc9mt9u", phrase("So never step right beside pink.")),
            ("safe-g625w3rgqbt91somz2lj", phrase("Keep your distance, and watch the colours too.")),
        ),
        _lesson(
            "gap",
            ("win-dwlakyzvbylofy4ib364", phrase("A gap does not stop you. Look right across it.")),
            ("safe-9wndv77jwnugwvhkqm1z4", phrase("Pink jumps gaps too. See where each jump lands.")),
            ("safe-6ybtgior45kgqu5c8ej6bjn", phrase("Far away is not safe, if only gaps lie between.")),
        ),
        _lesson(
            "trap",
            ("win-27snhvk3nn6a2x2z6kdd2e1x8", phrase("Go where you can answer every step that pink has.")),
            ("safe-hi3uwfyh0rg14anauol5", phrase("Pink sets traps too. Will you have a safe step next turn?")),
            ("win-80izitjsgmdc4qvqoh8ne7", phrase("Leave pink only one safe step, and set your trap there.")),
        ),
        _lesson(
            "stranded",
            ("win-278i74j1art1eozdm9riahyv4i", phrase("Pink is running out of tiles. Be ready for the only step.")),
            ("safe-6ir0qfai78qxe6qa66fbkz8", phrase("Before you step, count your ways out from there.")),
            ("win-1ts6mf1o4kfbbakjkbnlkm6s8", phrase("Pink has few steps left. Take away the safe ones.")),
        ),
        _lesson(
            "last-tile",
            ("win-ig0xf89gavrh3j2jt0b", phrase("On the last tile of a colour, nobody can match you.")),
            ("safe-5xnesuyey19f32q6ay37ss", phrase("Pink can stand on a last tile too, and trap you from there.")),
            ("win-c0ezbao8w7em3q65vl2ry", phrase("The last white tile is two steps away. Plan your way there.")),
        ),
        _lesson(
            "first",
            ("safe-1sn183cnwoxrwao8v", phrase("A corner has only two ways out. The middle has four.")),
            ("safe-1b31es5iljl20mc9d", phrase("Winning starts are nearly always on the inner nine tiles.")),
            ("win-1ony39qn2g5tboiqm", phrase("Look for a start with many colours around it.")),
        ),
        _lesson(
            "second",
            ("safe-1a5kqxny9eit6tq7x3", phrase("Pink moves first, so keep off the colours around pink.")),
            ("win-1196t1t693ud32rhcw", phrase("Stand beside the colours that pink must step to.")),
            ("win-1exe3jxl349qznnamp", phrase("A start at the edge has few steps. Cover them all.")),
        ),
        _lesson(
            "swap",
            ("swap-1x0ip854zlulxc4jd", phrase("Try moving a tile from beside the winning start.")),
            ("swap-1k6fn8ugsxvfbt7sm", phrase("One tile can change everything, even far away.")),
        ),
    )
)
