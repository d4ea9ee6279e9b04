"""The `watch-game` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import sys
from typing import Annotated

import typer

from app.cli.admin.blocking import block, unblock
from app.cli.admin.groups import new_leader, public_group
from app.cli.admin.lookup import find, usage
from app.cli.admin.moderating import new_key, remove
from app.cli.admin.renaming import rename
from app.cli.database import backup, check, copy, restore
from app.cli.review import review
from app.cli.serve import serve
from app.cli.solve import solve
from app.rules import Refusal

cli = typer.Typer(
    help="Watch, Claude Soucie's board game.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, solve, review, backup, restore, check, copy, public_group):
    cli.command()(command)
for chore in (find, rename, block, unblock, remove, new_key, new_leader, usage):
    cli.command(rich_help_panel="Looking after a site")(chore)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"watch-game {version('watch-game')}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        cli()
    except Exception as problem:
        from app.core.db.errors import DatabaseProblem  # it loads SQLAlchemy

        if not isinstance(problem, Refusal | DatabaseProblem):
            raise
        sys.exit(f"watch-game: {problem}")
