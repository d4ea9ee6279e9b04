"""The only places that the server posts to."""

import re

from app.core.settings import web_address

_ENDPOINT = re.compile(r"(https?://[A-Za-z0-9.:\[\]-]{1,260})(?:[/?][!-\[\]-~]{0,2000})?")
"""Narrow enough that no two parsers can find different hosts in it."""
_OF_BROWSERS = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)


class PushServices:
    def __init__(self, others: str) -> None:
        self._others = set(others.split(","))

    def origin_of(self, endpoint: str) -> str | None:
        """`None` unless the endpoint is at a push service."""
        found = _ENDPOINT.fullmatch(endpoint)
        origin = found and web_address(found[1])
        return origin if origin and (origin in self._others or _OF_BROWSERS.fullmatch(origin)) else None
