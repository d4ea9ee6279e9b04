"""Databases that many tests start from are built once, and then copied."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from app.storage.migrate import migrate
from app.storage.opening import open_database

_files = TemporaryDirectory(prefix="watch-databases-")


def copied_or_built(database_url, build):
    """The same as `build(database_url)`. A database that is still unused becomes a copy of what that made before."""
    if database_url.startswith("sqlite"):
        _copy_file(database_url, build)
    else:
        _copy_in_cluster(database_url, build)
    return database_url


def _copy_file(url, build):
    file, template = Path(url.removeprefix("sqlite:///")), Path(_files.name) / build.__name__
    if file.exists():
        build(url)
        return
    if not template.exists():
        build(f"sqlite:///{template}")
    shutil.copyfile(template, file)


def _copy_in_cluster(url, build):
    cluster, _, name = url.rpartition("/")
    with psycopg.connect(url) as connection:
        used = connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchone()
    if used:
        build(url)
        return
    template = build.__name__
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [template]).fetchone():
            connection.execute(f"CREATE DATABASE {template}")
            build(f"{cluster}/{template}")
        connection.execute(f"DROP DATABASE {name}")
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")


def _migrate(database_url):
    with closing(open_database(database_url)) as database:
        migrate(database)


def migrated(database_url):
    return copied_or_built(database_url, _migrate)
