"""A stage that has been paired and not yet played."""

from dataclasses import dataclass

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage:
    pairs: tuple[Pair, ...]
    """Orange and pink, top board first."""
    bye: str | None = None
    repeats: tuple[Pair, ...] = ()
    """Those of `pairs` who have been paired before."""
    second_bye: bool = False
