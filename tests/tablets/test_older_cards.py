"""Cards that release 1.3.0 printed hold a key."""

from contextlib import closing

from sqlalchemy import MetaData

from app.core.db import schema
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.core.system import digest
from app.players.key_text import key_hash, new_key
from tests.groups.test_labels_upgrade import add
from tests.support.pages import press
from tests.support.people import key_of
from tests.support.players import Seated
from tests.support.site import site

GROUP, LEADER, PUPIL = "g" * 16, "a" * 20, "b" * 20


def test_an_older_card_works_until_its_leader_takes_the_offer_of_a_new_one(database_url, ready_engine, tmp_path):
    key = new_key()
    with closing(open_database(database_url)) as database:
        with database.changing_schema() as connection:
            schema.upgrade(connection, "0006")
            (old := MetaData()).reflect(connection)
            add(connection, old.tables["group"], id=GROUP, code="code")
            add(connection, old.tables["player"], id=LEADER, name="Miss Li")
            add(connection, old.tables["player"], id=PUPIL, name="Ana", key_hash=key_hash(key))
            add(connection, old.tables["token"], hash=digest("token"), player_id=LEADER)
            for player, role in ((LEADER, "leader"), (PUPIL, "member")):
                add(connection, old.tables["member"], group_id=GROUP, player_id=player, role=role, made=player == PUPIL)
        migrate(database, tmp_path)
    with site(database_url, ready_engine) as teacher:
        key_of(Seated(teacher, "token", None))
        teacher.cookies.set("watch_player", "token", domain="testserver.local")
        assert "Make new cards" in teacher.get(f"/g/{GROUP}").text
        cards = teacher.get(f"/g/{GROUP}/cards")
        assert teacher.post("/api/v1/sign-in", json={"key": key}).status_code == 200
        assert "Older cards" not in press(teacher, cards, "Replace the older cards").text
        assert teacher.post("/api/v1/sign-in", json={"key": key}).status_code == 401
