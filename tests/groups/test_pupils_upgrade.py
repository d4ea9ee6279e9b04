"""An upgrade makes pupils of those whom a group made, and takes their names out of other matches."""

from contextlib import closing

from sqlalchemy import MetaData

from app.core.db import schema
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from tests.groups.test_labels_upgrade import add
from tests.support.commands import sql

MEMBERS = [
    ("class", "ana", "member", True),
    ("class", "ben", "member", True),
    ("class", "left", "former", False),
    ("club", "ben", "leader", False),
    ("club", "ana", "member", False),
]
MATCHES = {
    "class": ("class", "ana", "ben", ("ana", "ben")),
    "club": ("club", "ben", "ana", ("ben", "Lion")),
    "friend": (None, "left", "ana", ("left", "Lion")),
    "guest": (None, "ana", None, ("Lion", None)),
    "left": ("class", "ana", "left", ("Lion", "left")),
    "others": (None, "ben", None, ("ben", "guest")),
}


def test_the_upgrade(database_url, tmp_path):
    with closing(open_database(database_url)) as database:
        with database.changing_schema() as connection:
            schema.upgrade(connection, "0011")
            (old := MetaData()).reflect(connection)
            for each in ("class", "club"):
                add(connection, old.tables["group"], id=each, code=each)
            for each in ("ana", "ben", "left"):
                add(connection, old.tables["player"], id=each, name=each, face="lion")
            for group, player, role, made in MEMBERS:
                add(connection, old.tables["member"], group_id=group, player_id=player, role=role, made=made)
            for match, (group, orange, pink, _) in MATCHES.items():
                seats = {"orange_id": orange, "orange_name": orange, "pink_id": pink, "pink_name": pink or "guest"}
                add(connection, old.tables["match"], id=match, group_id=group, **seats)
                for player in filter(None, (orange, pink)):
                    add(connection, old.tables["seat"], match_id=match, player_id=player)
        migrate(database, tmp_path)
    assert sql(database_url, "SELECT id, pupil_of FROM player WHERE pupil_of IS NOT NULL") == [("ana", "class")]
    assert sql(database_url, 'SELECT id, kind FROM "group" ORDER BY id') == [("class", "class"), ("club", "club")]
    assert sql(database_url, "SELECT group_id, name FROM member WHERE name IS NOT NULL") == [("club", "Lion")]
    names = {row[0]: row[1:] for row in sql(database_url, "SELECT id, orange_name, pink_name FROM match")}
    assert names == {match: after for match, (*_, after) in MATCHES.items()}
