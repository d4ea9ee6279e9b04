"""Getting what was deleted out of a SQLite database's files.

`secure_delete` zeroes a deleted row, but earlier states of its page stay in the WAL until that is emptied. And a row
that SQLite once moved between pages can leave a copy in a gap, which only rebuilding the file removes. The file's
`user_version` says how much had been erased when it was last rebuilt.
"""

import sqlite3

NEVER_REBUILT = 0
NOTHING_ERASED = 1
QUICK_BYTES = 20_000_000
"""A larger file would keep moves waiting while it is rebuilt."""
_FORGOTTEN = "SELECT count(*) FROM player WHERE gone AND erase_ms IS NULL"
_SIZE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def due_mark(connection: sqlite3.Connection, listed_bytes: int, at_rest: bool) -> int | None:
    """What to mark the file with, if it is to be rebuilt now. `listed_bytes` is the size of the list of erasures."""
    mark = (NOTHING_ERASED + _number(connection, _FORGOTTEN) + listed_bytes) % 2**31
    stale, quick = mark != _number(connection, "PRAGMA user_version"), _number(connection, _SIZE) <= QUICK_BYTES
    return mark if ((stale or quick) if at_rest else (stale and quick)) else None


def rebuild(connection: sqlite3.Connection, mark: int) -> None:
    connection.execute("VACUUM")
    connection.execute(f"PRAGMA user_version={mark}")


def empty_wal(connection: sqlite3.Connection) -> None:
    """A long read, such as a backup's, puts this off until the next time."""
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _number(connection: sqlite3.Connection, query: str) -> int:
    return int(connection.execute(query).fetchall()[0][0])
