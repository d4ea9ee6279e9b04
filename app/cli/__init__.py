"""The `watch-game` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import sys

import typer

from app.cli.review import review
from app.cli.serve import serve
from app.cli.solve import solve
from app.rules import Refusal
from app.storage.errors import DatabaseProblem

cli = typer.Typer(
    help="Watch, Claude Soucie's board game.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, solve, review):
    cli.command()(command)


def main() -> None:
    try:
        cli()
    except (Refusal, DatabaseProblem) as problem:
        sys.exit(f"watch-game: {problem}")
