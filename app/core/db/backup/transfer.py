"""Every row from one database into another, of either kind."""

from sqlalchemy import Connection, MetaData, delete, insert, select

from app.core.db import schema

_BATCH = 5000


def transfer(source: Connection, target: Connection, source_name: str) -> None:
    """Give the empty target the source's schema and rows. The tables are reflected: the source may be an older one."""
    schema.upgrade(target, schema.revision_of(source, source_name) or "base")
    theirs, ours = MetaData(), MetaData()
    ours.reflect(target, only=lambda name, _: name != schema.VERSION_TABLE)
    theirs.reflect(source, only=list(ours.tables))
    for table in reversed(ours.sorted_tables):
        target.execute(delete(table))  # what the migrations put there
    for table in ours.sorted_tables:
        with source.execute(select(theirs.tables[table.name]).execution_options(yield_per=_BATCH)) as rows:
            for batch in rows.partitions():
                target.execute(insert(table), [row._asdict() for row in batch])
