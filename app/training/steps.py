"""The path, as plain data: the tutorial, lessons, practice and rivals, from the first move to the Dragon.

Progress is stored by the exercises' ids, so those must not change.
"""

from dataclasses import dataclass, field
from typing import Literal

from app.engine.coach.themes import Theme
from app.engine.levels import Level
from app.review.views.themes import TOPICS
from app.rules import Phrase, phrase
from app.training.lessons import LESSONS


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    key: str
    kind: Literal["tutorial", "lesson", "practice", "rival"]
    name: Phrase
    blurb: Phrase
    theme: Theme = "any"
    exercises: dict[str, Phrase | None] = field(default_factory=dict)
    """Their ids in order, each with its advice if it has any."""
    rival: Level | None = None


def _lesson(theme: Theme) -> Step:
    topic, exercises = TOPICS[theme], LESSONS[theme].steps
    return Step(key=theme, kind="lesson", name=topic.name, blurb=topic.blurb, theme=theme, exercises={**exercises})


def _practice(number: int, theme: Theme, *exercises: str) -> Step:
    return Step(
        key=f"practice-{number}",
        kind="practice",
        name=TOPICS[theme].name,
        blurb=TOPICS[theme].blurb,
        theme=theme,
        exercises=dict.fromkeys(exercises),
    )


def _rival(rival: Level) -> Step:
    return Step(key=rival.value, kind="rival", name=rival.name, blurb=rival.blurb, rival=rival)


FIRST_MOVES = Step(
    key="tutorial",
    kind="tutorial",
    name=phrase("Learn to play"),
    blurb=phrase("Two minutes, on the board."),
    theme="reach",
)
STEPS = (
    FIRST_MOVES,
    _rival(Level.CHICK),
    _lesson("reach"),
    _lesson("close"),
    _rival(Level.FROG),
    _lesson("gap"),
    _practice(
        1,
        "any",
        "win-1avt2q34djm3zyhzo4i1wlv4yy0",
        "safe-16fkg4rcb3kmmvppov3",
        "safe-12a7jbubt94dya8uqpj",
        "safe-4lv4j63oiwguc3ddmh41zls",
    ),
    _rival(Level.RABBIT),
    _lesson("trap"),
    _practice(
        2,
        "trap",
        "win-6k66ngdxcpyx7dtt2pm0vpg",
        "win-kx650yzaii8i5jiilqi",
        "safe-55by1ohk1l23uhv3qefhyyy",
        "safe-p7c87n2x7wkq3xqrm1p",
    ),
    _rival(Level.HEDGEHOG),
    _lesson("second"),
    _practice(3, "second", "win-18ygv9x1waj8ua0frk", "win-1lzjzp74kkhjg69cmd", "win-1jgwx44vnufnbvfo2t"),
    _lesson("first"),
    _rival(Level.FOX),
    _lesson("stranded"),
    _practice(
        4,
        "stranded",
        "win-8d73mo8px91u074qega4uw59k9yoxm",
        "safe-812wwqj6cw0iog5ft2a1ikkk2yzpzld",
        "safe-1ivnxcrjm9f2bw8w5bdpr9mrmod",
        "win-84derwdw7eq4rjokfh0a0k65lxksa46",
    ),
    _rival(Level.CAT),
    _lesson("last-tile"),
    _practice(
        5,
        "last-tile",
        "win-d981t0qztmuq12giqbiaair8d2ove9",
        "safe-2ek5qx5wus0molf1fw927ottg",
        "win-4imhzug8fgomrx22m8l5povklkkxrhxno",
        "win-5tfua80qmsx44ozgb6rtq27weylqbya",
    ),
    _rival(Level.WOLF),
    _lesson("swap"),
    _rival(Level.OWL),
    _practice(6, "any", "win-7byp5wt213hl29xwfkoaxrn1yrha77", "win-9lyvoqz6u2tw9ay9mpo2lm", "safe-1hxkwo5nzuj9ztkb80"),
    _rival(Level.BEAR),
    _practice(7, "any", "safe-szep7sa27gny96yy8n", "safe-15zunte3mqda61eua9", "win-621hvfmsctktddll7ywv6p"),
    _rival(Level.OCTOPUS),
    _practice(8, "any", "win-91gjjldi98ct5rqmap6id", "win-8z2ifu28oh66an6fe9dhqy", "win-1lucqsdqopyiqngovm"),
    _rival(Level.DRAGON),
)
BY_KEY = {step.key: step for step in STEPS}
