"""Static files, served from memory under one hash of them all, so that browsers can keep them for good."""

import gzip
import hashlib
import re
from functools import cached_property, lru_cache

from starlette.exceptions import HTTPException
from starlette.responses import Response

from app.core.resources import STATIC

_TYPES = {
    "css": "text/css; charset=utf-8",
    "jpg": "image/jpeg",
    "js": "text/javascript; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
    "txt": "text/plain; charset=utf-8",
}
STYLESHEET = "css/all.css"
"""The files in `static/css`, joined in the order of their names."""
MORE_STYLESHEET = "css/more.css"
"""The same for `static/css/more`, which a match's page does not load."""


_FOR_READERS = re.compile(rb"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)\n|^ +", re.MULTILINE | re.DOTALL)
"""Indentation, and the comments that have their lines to themselves."""


@lru_cache(64)
def accepts_gzip(accept_encoding: str) -> bool:
    """A quality of 0 is a refusal."""
    offers = (each.partition(";") for each in accept_encoding.lower().replace(" ", "").split(","))
    wanted = {coding: not re.fullmatch(r"q=0(\.0*)?", quality) for coding, _, quality in offers}
    return wanted.get("gzip", wanted.get("*", False))


class Assets:
    def __init__(self) -> None:
        paths = sorted(path for path in STATIC.rglob("*") if path.suffix[1:] in _TYPES)
        self._files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
        for name in (name for name in self._files if name.startswith(("css/", "js/"))):
            self._files[name] = _FOR_READERS.sub(b"", self._files[name])
        for joined, folder in ((STYLESHEET, "css"), (MORE_STYLESHEET, "css/more")):
            parts = (path.relative_to(STATIC).as_posix() for path in paths if path.parent == STATIC / folder)
            self._files[joined] = b"\n".join(self._files[name] for name in parts)
        self.version = hashlib.sha256(b"\0".join(self._files.values())).hexdigest()[:12]

    @cached_property
    def _compressed(self) -> dict[str, bytes]:
        return {
            name: gzip.compress(body, mtime=0)
            for name, body in self._files.items()
            if name.endswith(("css", "js", "svg"))
        }

    def response(self, version: str, name: str, accept_encoding: str) -> Response:
        if name not in self._files:
            raise HTTPException(404)
        lasting = "public, max-age=31536000, immutable" if version == self.version else "no-cache"
        headers, body = {"cache-control": lasting, "vary": "Accept-Encoding"}, self._files[name]
        if accepts_gzip(accept_encoding) and name in self._compressed:
            headers["content-encoding"], body = "gzip", self._compressed[name]
        return Response(body, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])
