"""Addresses that browsers and monitors ask for, and people do not."""

from fastapi import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from app.core.db import server_keys
from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.rules import phrase
from app.web import answers
from app.web.client import Client
from app.web.dependencies import Use
from app.web.routing import page_router

router = page_router()


@router.get("/healthz")
async def health(store: Use[Store]) -> Response:
    await store.read_in(ReadLane.LOOKUPS, server_keys.secret, "")  # any read shows that the database answers
    return JSONResponse({"status": "ok"})


@router.get("/static/{version}/{name:path}")
async def static(request: Request, version: str, name: str) -> Response:
    return Client(request).site.assets.response(version, name, request.headers.get("accept-encoding", ""))


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await static(request, "", "icons/192.png")


@router.get("/notifier.js")
async def notifier(request: Request) -> Response:
    """A service worker reaches only the pages below its own address."""
    return await static(request, "", "js/notifier.js")


@router.get("/offline")
async def offline(request: Request) -> Response:
    client = Client(request)
    return answers.html(client, client.render("web/offline.html"))


@router.get("/robots.txt")
async def robots(request: Request) -> Response:
    root = Client(request).site.root
    return PlainTextResponse(f"User-agent: *\nDisallow: {root}/analysis\nDisallow: {root}/puzzles/\n")


@router.get("/manifest.webmanifest")
async def manifest(request: Request, from_here: bool = False) -> Response:
    """With no start address, an app starts at the page that it was installed from."""
    client = Client(request)
    root = client.site.root
    icons = f"{root}/static/{client.site.assets.version}/icons"
    content = {
        "name": "Watch",
        "short_name": "Watch",
        "description": client.renderer.say(phrase("Two pawns, 25 coloured tiles, ten minutes.")),
        "lang": client.renderer.language,
        "id": f"{root}/",
        **({} if from_here else {"start_url": f"{root}/"}),
        "scope": f"{root}/",
        "display": "standalone",
        "background_color": "#faf4e8",
        "theme_color": "#5d3720",
        "icons": [
            {"src": f"{icons}/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size in (192, 512)
        ],
    }
    return JSONResponse(content, media_type="application/manifest+json")
