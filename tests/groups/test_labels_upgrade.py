"""An upgrade keeps the labels that a group shows, and drops the class lists that were kept as forms."""

import json
from contextlib import closing

from sqlalchemy import MetaData, select

from app.core.db import schema
from app.core.db.migrate import migrate
from app.core.db.opening import open_database

MEMBERS = {
    "c": ("Ana", "member"),
    "b": ("ANA", "leader"),
    "a": ("Ana", "former"),
    "d": ("Ben", "waiting"),
    "e": ("Ben", "member"),
}


def add(connection, table, **values):
    needed = {each.name: each.type.python_type() for each in table.c if not each.nullable and not each.server_default}
    connection.execute(table.insert().values(needed | values))


def test_labels_stay_and_kept_lists_go(database_url, tmp_path):
    with closing(open_database(database_url)) as database:
        with database.changing_schema() as connection:
            schema.upgrade(connection, "0006")
            (old := MetaData()).reflect(connection)
            add(connection, old.tables["group"], id="g")
            for player, (name, role) in MEMBERS.items():
                add(connection, old.tables["player"], id=player, name=name)
                add(connection, old.tables["member"], group_id="g", player_id=player, role=role)
            for path in ("/g/g/add", "/g/g/cards", "/import"):
                add(connection, old.tables["kept_form"], id=path, content=json.dumps([path, {"text": "asthma"}]))
            schema.upgrade(connection, "0007")
            assert connection.execute(select(old.tables["kept_form"].c.id)).scalars().all() == ["/import"]
        migrate(database, tmp_path)
        with database.reader.begin() as connection:
            (new := MetaData()).reflect(connection)
            for table in (new.tables["member"], new.tables["label"]):
                numbers = dict(connection.execute(select(table.c.player_id, table.c.number)).all())
                assert numbers == {"b": 1, "c": 2, "a": 3, "e": 0, "d": 2}
