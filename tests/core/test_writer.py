"""Jobs that share a commit do not share each other's faults."""

import asyncio
from contextlib import closing

from sqlalchemy.exc import IntegrityError

from app.core.db.errors import Collision, MatchGone, Unavailable
from app.core.db.opening import open_database
from app.core.db.store import Store
from app.matches.appends import Append, write_appends
from app.matches.queries.matches import add_holder
from tests.core.samples import filled
from tests.support.commands import sql


def entry(match_id, seq):
    action = {"match_id": match_id, "seq": seq, "type": "hint", "at_ms": 0}
    return Append(match_id, [action], {"seq": seq})


def test_one_bad_append_fails_alone(database_url):
    (first, seq), (second, _), (third, _) = sql(filled(database_url), "SELECT id, seq FROM match WHERE seq > 0 LIMIT 3")
    appends = [entry(first, seq + 1), entry(second, 1), entry(third, 2**70)]

    async def all_at_once(store):
        store.start()
        outcomes = await asyncio.gather(
            *(store.write_together(write_appends, each) for each in appends), return_exceptions=True
        )
        await store.stop()
        return outcomes

    with closing(open_database(database_url)) as database:
        good, taken, overflowing = asyncio.run(all_at_once(Store(database)))
    assert good is None
    assert isinstance(taken, Collision)
    assert isinstance(overflowing, Exception)
    assert not isinstance(overflowing, Unavailable)
    assert sql(database_url, f"SELECT seq FROM match WHERE id = '{first}'") == [(seq + 1,)]


def test_only_the_logs_own_key_means_that_someone_moved_first(database_url):
    query = "SELECT id, seq, orange_id FROM match WHERE seq > 0 LIMIT 1"
    [(match_id, seq, seated)] = sql(filled(database_url), query)

    def seating_again(append):
        append.also = [lambda session: add_holder(session, match_id, seated, "orange", 0)]
        return append

    async def one_by_one(store, *appends):
        store.start()
        outcomes = [
            (await asyncio.gather(store.write_together(write_appends, each), return_exceptions=True))[0]
            for each in appends
        ]
        await store.stop()
        return [type(outcome) for outcome in outcomes]

    appends = seating_again(entry(match_id, seq + 1)), seating_again(entry(match_id, seq)), entry("deleted", 1)
    with closing(open_database(database_url)) as database:
        assert asyncio.run(one_by_one(Store(database), *appends)) == [IntegrityError, Collision, MatchGone]
