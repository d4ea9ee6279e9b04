"""`find` and `usage`, which change nothing."""

from typing import Annotated

import typer

from app.cli.terminal import fail, quoted, say

_KINDS = {"member": "player", "orange": "match", "pink": "match"}


def find(
    text: Annotated[str, typer.Argument(help="Part of a name, an id, or the address of a page.")],
    most: Annotated[int, typer.Option(min=1, help="How many of each kind to list.")] = 20,
) -> None:
    """Find players, matches, groups and tournaments, with their ids."""
    from app.cli.operating.access import reading
    from app.cli.operating.descriptions import details, headline
    from app.operating.finding import containing, identified
    from app.text.name_rules import shows_nothing

    if shows_nothing(text):
        fail("Give part of a name, an id, or the address of a page.")
    with reading() as session:
        if thing := identified(session, text):
            say(headline(session, thing), *(f"  {line}" for line in details(session, thing)))
            return
        found: dict[str, dict[str, str]] = {}
        for each in containing(session, text):
            alias = f"; {quoted(each.name)} in the group {each.key[0]}" if each.place == "member" else ""
            found.setdefault(_KINDS.get(each.place, each.place), {}).setdefault(each.key[-1], alias)
        if not found:
            fail(f"Nothing has {quoted(text)} as its id or in its name.")
        for aliases in found.values():
            for its_id, alias in list(aliases.items())[:most]:
                if thing := identified(session, its_id):
                    say(headline(session, thing) + alias)
            if len(aliases) > most:
                say(f"  and {len(aliases) - most} more, which --most {len(aliases)} lists")


def usage() -> None:
    """Show how many players, matches and groups there are, the database's size, and the latest scheduled backup."""
    from app.cli.database import opened
    from app.cli.environment import read_settings
    from app.cli.operating.access import reading
    from app.operating.backups import Backups
    from app.storage.queries import usage as queries
    from app.system import wall_ms

    with reading() as session:
        for heading, counts in queries.counts(session, wall_ms()).items():
            say(*(f"  {part}: {count:,}" if part else f"{heading}: {count:,}" for part, count in counts.items()))
        size = queries.size_in_bytes(session)
    with opened() as database:
        backups = Backups(database, read_settings())
        made = backups.made()
        say(f"Database: {size / 1e6:,.1f} MB, at {database.name}", f"Scheduled backups: {len(made)}")
        if made:
            say(f"  latest: {backups.folder / made[-1].name}")
