"""Migrating, with a later release played by one more migration."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from app.core.db import schema
from app.core.db.errors import DatabaseProblem
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.core.resources import MIGRATIONS
from tests.core.samples import filled
from tests.support.commands import complaint_of, contents, sql, succeeds

REBUILD_MATCH = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{latest}"

def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("match", recreate=recreate) as match:
        match.add_column(sa.Column("later", sa.Integer()))
    {then}
"""


@pytest.fixture
def install_later_release(tmp_path, monkeypatch):
    def install(then=""):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "later.py").write_text(REBUILD_MATCH.format(latest=schema.revisions()[0], then=then))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def migrate_url(url, backups):
    with closing(open_database(url)) as database:
        return migrate(database, backups)


def test_the_models_and_the_migrations_agree(database_url, tmp_path):
    assert migrate_url(database_url, tmp_path / "backups") is None
    assert not (tmp_path / "backups").exists()
    with closing(open_database(database_url)) as database, database.reader.begin() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, SQLModel.metadata) == []


def test_one_of_several_migrates_after_a_backup(new_database, install_later_release, tmp_path):
    url = filled(new_database())
    before = contents(url)
    install_later_release()
    with ThreadPoolExecutor(3) as threads:
        backups = [file for file in threads.map(migrate_url, [url] * 3, [tmp_path / "backups"] * 3) if file]
    assert backups == list((tmp_path / "backups").iterdir())
    assert len(backups) == 1

    after = contents(url)
    assert after["alembic_version"] == {("later",)}
    assert after["action"] == before["action"]  # rebuilding the table of matches has not cascaded
    restored = new_database()
    succeeds(restored, "restore", backups[0])
    assert contents(restored) == before
    assert "older release" in complaint_of(restored, "check")


def test_by_default_the_backup_goes_beside_a_sqlite_file(sqlite_url, install_later_release, tmp_path):
    filled(sqlite_url)
    install_later_release()
    assert migrate_url(sqlite_url, None).parent == tmp_path


def test_without_a_backup_there_is_no_migration(database_url, install_later_release, tmp_path):
    before = contents(filled(database_url))
    install_later_release()
    (tmp_path / "file").touch()
    with pytest.raises(DatabaseProblem, match="not upgraded, because its backup"):
        migrate_url(database_url, tmp_path / "file" / "backups")
    assert contents(database_url) == before


@pytest.mark.parametrize("mistake", ["SELECT * FROM nowhere", "DELETE FROM player"])
def test_a_migration_that_fails_changes_nothing(database_url, install_later_release, tmp_path, mistake):
    before = contents(filled(database_url))
    install_later_release(f"op.execute({mistake!r})")
    with pytest.raises(DatabaseProblem):
        migrate_url(database_url, tmp_path)
    assert contents(database_url) == before


def test_a_newer_releases_database_is_refused(database_url, tmp_path):
    sql(filled(database_url), "UPDATE alembic_version SET version_num = 'later'")
    before = contents(database_url)
    with pytest.raises(DatabaseProblem, match="newer release"):
        migrate_url(database_url, tmp_path)
    assert contents(database_url) == before
