"""What a feature gives to the application. Each has one, in its `feature.py`, and `main.py` lists them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import APIRouter

from app.core.services import Services


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    routers: Sequence[APIRouter]
    template_globals: Mapping[str, object] = field(default_factory=dict)
    connect: Callable[[Services], None] = lambda _: None
    """Subscribes it to the features below. It runs in servers, and in commands that change the database."""
    start: Callable[[Services], None] = lambda _: None
    """Starts its background work. It runs only in servers."""
