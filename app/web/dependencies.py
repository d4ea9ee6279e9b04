"""What any route can ask for. `players/visitor.py` adds who is asking."""

from collections.abc import AsyncIterator, Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

from fastapi import Depends, Form
from starlette.requests import HTTPConnection

from app.web.client import Client
from app.web.limits import Rate

T = TypeVar("T")


async def _client(request: HTTPConnection) -> Client:
    return Client.of(request)


CurrentClient = Annotated[Client, Depends(_client)]
Text = Annotated[str, Form()]

if TYPE_CHECKING:
    Use: TypeAlias = Annotated[T, "service"]
else:

    class Use:
        """`seating: Use[Seating]` gives a route the site's `Seating` service."""

        @classmethod
        @cache
        def __class_getitem__(cls, kind: type) -> Any:
            async def service(request: HTTPConnection) -> Any:
                return request.scope["watch.site"].services[kind]

            return Annotated[kind, Depends(service)]


def limit(rate: Rate) -> Any:
    """`dependencies=[limit(NEW_MATCHES)]` counts each request to a route against that rate."""

    async def count(request: HTTPConnection) -> None:
        spend(Client.of(request), rate)

    async def count_if_wrong(request: HTTPConnection) -> AsyncIterator[None]:
        client = Client.of(request)
        async with client.site.limiter.guess(rate, client.visitor.own_id, client.address):
            yield

    return Depends(count_if_wrong, scope="function") if rate.only_wrong_guesses else Depends(count)


Spend: TypeAlias = Callable[[int], None]


def budget(rate: Rate) -> Any:
    """`spend: Annotated[Spend, budget(NEW_KEYS)]` is for a route that knows the cost only once it has read the body."""

    async def spender(request: HTTPConnection) -> Spend:
        return partial(spend, Client.of(request), rate)

    return Depends(spender)


def spend(client: Client, rate: Rate, cost: int = 1) -> None:
    """Routes use `limit` or `budget`. This is for what has no route of its own, such as a word on a socket."""
    if not (rate.only_newcomers and client.visitor.player_id):
        client.site.limiter.spend(rate, client.visitor.own_id, client.address, cost)
