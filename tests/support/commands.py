"""What an operator does: run `watch-game`, start servers, and look into the database."""

import contextlib
import io
import os
import sys
from typing import NamedTuple
from unittest import mock

from sqlalchemy import MetaData, select

from app.cli import main
from app.core.db.opening import open_database
from tests.support.server import environment, until


class Outcome(NamedTuple):
    output: str
    complaint: str | None


def watch_game(database_url, *arguments, **settings):
    """Run a command in this process, which saves the seconds that its imports take."""
    with (
        mock.patch.dict(os.environ, environment(database_url, **settings), clear=True),
        mock.patch.object(sys, "argv", ["watch-game", *map(str, arguments)]),
        contextlib.redirect_stdout(io.StringIO()) as output,
    ):
        try:
            main()
        except SystemExit as ending:
            return Outcome(output.getvalue(), ending.code or None)
    raise AssertionError("a command always exits")


def succeeds(database_url, *arguments, **settings):
    output, complaint = watch_game(database_url, *arguments, **settings)
    assert complaint is None, output
    return output


def complaint_of(database_url, *arguments, **settings):
    complaint = watch_game(database_url, *arguments, **settings).complaint
    assert isinstance(complaint, str)
    assert complaint.startswith("watch-game: ")
    assert "\n" not in complaint
    return complaint


@contextlib.contextmanager
def together(*servers):
    with contextlib.ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.callback(server.kill)
        for server in servers:
            until(server.healthy, 90)
        yield servers


def sql(database_url, *statements):
    """The rows of the last statement."""
    database = open_database(database_url)
    with contextlib.closing(database), database.write_lock(), database.writer.begin() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


def contents(database_url):
    """Every row of every table."""
    with contextlib.closing(open_database(database_url)) as database, database.reader.begin() as connection:
        tables = MetaData()
        tables.reflect(connection)
        return {name: set(map(tuple, connection.execute(select(table)))) for name, table in tables.tables.items()}


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
