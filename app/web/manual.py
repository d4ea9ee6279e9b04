"""The API's manual and the example bot, served from the release's own files."""

import asyncio
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from starlette.responses import PlainTextResponse, Response

from app.core.resources import DOCS
from app.web import answers
from app.web.dependencies import CurrentClient
from app.web.errors import no_such_page
from app.web.routing import page_router

router = page_router("/manual")

_TITLES = {"api": "API", "records": "Records"}
_ADDRESSES = {"": "", "bot.py": "bot.py"} | {f"{name}.md": name for name in _TITLES}
"""Where a link in the manual leads on the site. A link to anything else becomes plain words."""


@router.get("/bot.py")
async def example_bot() -> Response:
    return PlainTextResponse(await asyncio.to_thread((DOCS / "bot.py").read_bytes))


@router.get("/{name}")
async def manual(client: CurrentClient, name: str) -> Response:
    if name not in _TITLES:
        raise no_such_page()
    return answers.page(client, "web/manual.html", heading=_TITLES[name], text=await asyncio.to_thread(_html_of, name))


@cache
def _html_of(name: str) -> Markup:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((DOCS / f"{name}.md").read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            words = "".join(char for char in following.content.lower() if char.isalnum() or char in " -")
            token.attrSet("id", words.replace(" ", "-"))
        elif token.type == "table_open":
            token.attrSet("tabindex", 0)  # so that a keyboard can scroll it
        elif token.children:
            _keep_links_on_the_site(token.children)
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _keep_links_on_the_site(tokens: list[Token]) -> None:
    kept = True
    for token in tokens:
        if token.type == "link_open":
            file, mark, anchor = str(token.attrGet("href")).partition("#")
            if kept := file in _ADDRESSES:
                token.attrSet("href", _ADDRESSES[file] + mark + anchor)
        if token.type in ("link_open", "link_close"):
            token.hidden = not kept
