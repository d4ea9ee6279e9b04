"""The operator's command for the one public group."""

import sys
from typing import Annotated

import typer

from app.cli.terminal import Yes, quoted


def public_group(
    group: Annotated[str | None, typer.Argument(help="The group's id, or the address of its page.")] = None,
    off: Annotated[bool, typer.Option("--off", help="Make the public group private again.")] = False,
    yes: Yes = False,
) -> None:
    """Open one group to all visitors, under generated names. With no group, say which is public."""
    from sqlmodel import Session

    from app.admin.queries import audit
    from app.cli.database import opened
    from app.core.db.errors import explained
    from app.groups.going_public import make_private, make_public
    from app.groups.queries import groups

    group_id = (group or "").rstrip("/").rpartition("/")[2]
    with opened() as database, explained(f"Cannot use {database.name}"):
        audit.require_current(database)
        with Session(database.reader) as session:
            found = groups.find(session, group_id) if group and not off else groups.public(session)
        if found is None:
            if group and not off:
                sys.exit(f"watch-game: There is no group with the id {group_id!r}.")
            print("No group is public.")
            return
        if found.blocked and not off:
            sys.exit(
                f"watch-game: The group {quoted(found.name)} is blocked. `watch-game unblock {found.id}` lifts that."
            )
        if not (group or off):
            print(f"The public group is {quoted(found.name)}, at /g/{found.id}")
            return
        if not (off or yes):
            print(f"{quoted(found.name)} will be open to all visitors. Its members get generated names, for good.")
            print("Strangers will be able to challenge them, including any children whom a class list added.")
            typer.confirm("Go on?", abort=True)
        with database.write_lock(), Session(database.writer) as session, session.begin():
            if off:
                make_private(session)
            elif locked := groups.find(session, found.id, lock=True):
                make_public(session, locked)
    print(f"{quoted(found.name)} is private again." if off else f"{quoted(found.name)} is public, at /g/{found.id}")
