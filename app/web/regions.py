"""Leaving out of a panel the regions that a page already has. `static/js/regions.js` puts them back.

A region is marked `<!--@NAME-->markup<!--@-->`. Its name is a digest of its markup, so one that has changed is never
taken for the old one. One that is left out is `<!--=3-->`, by its place among those that the page has. Users' text is
escaped, and so cannot make a mark.
"""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import blake2b

from markupsafe import Markup

PAGE_ID, HAS = "watch-page", "watch-has"
"""The headers in which a page names itself, and the regions that it has."""
_MARK, _END = "<!--@", "-->"
_NAME_LENGTH = 8


def marked(markup: Markup) -> Markup:
    """Regions do not nest."""
    assert _MARK not in markup
    name = b64encode(blake2b(markup.encode(), digest_size=6).digest()).decode()
    return Markup(f"{_MARK}{name}{_END}{markup}{_MARK}{_END}")


class Drawing:
    __slots__ = ("_pieces", "markup", "names")

    def __init__(self, markup: str) -> None:
        self.markup, self._pieces = markup, markup.split(_MARK)
        self.names = [piece[:_NAME_LENGTH] for piece in self._pieces[1::2]]

    def without(self, has: Sequence[str]) -> str:
        places, (first, *rest) = dict(zip(has, range(len(has)), strict=True)), self._pieces
        return first + "".join(
            [
                f"<!--={places[name]}{after}" if name in places else f"{_MARK}{region}{_MARK}{after}"
                for name, region, after in zip(self.names, rest[::2], rest[1::2], strict=True)
            ]
        )


def unmarked(markup: str) -> str:
    first, *rest = markup.split(_MARK)
    return first + "".join([piece.partition(_END)[2] for piece in rest])
