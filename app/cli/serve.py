"""`watch-game serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many server processes to run.")] = 1,
    lan: Annotated[bool, typer.Option("--lan", help="Listen on the local network, and print that address.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let invited friends in from anywhere, through Cloudflare's cloudflared.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open the game, when started in a terminal on a desktop.")] = True,
) -> None:
    """Migrate the database, then serve the game."""
    from app.cli.hosting.process import run

    run("0.0.0.0" if lan else host, port, workers, lan=lan, share=share, browser=browser)
