"""`rename`."""

from collections import Counter
from typing import Annotated

import typer

from app.cli.terminal import Yes, ask, fail, quoted, say
from app.rules import Seat

_PLACES = {"member": "names in groups", "orange": "seats in matches", "pink": "seats in matches"}


def rename(
    what: Annotated[str, typer.Argument(help="An id, or the address of a page. With --everywhere, a name.")],
    name: Annotated[str, typer.Argument(help="The new name.")],
    seat: Annotated[Seat | None, typer.Option(help="In a match, whose name to change.")] = None,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="Replace a name, whoever has it.")] = False,
    yes: Yes = False,
) -> None:
    """Rename a player, a group, a tournament or one seat of a match, or replace a name wherever it is."""
    from app.admin.queries.naming import StoredName as Named
    from app.admin.renaming import Renaming
    from app.cli.admin.access import change, reading, required
    from app.cli.admin.descriptions import groups_with_a_namesake, headline, kind_of
    from app.matches.tables import MatchRow
    from app.players.tables import PlayerRow
    from app.rules.names import clean_title

    if everywhere:
        if seat:
            fail("--seat is for one match, so it does not go with --everywhere.")
        _replace(what, _short(name), yes)
        return
    with reading() as session:
        thing = required(session, what)
        about = headline(session, thing)
    if isinstance(thing, MatchRow):
        new, side = _short(name), seat or fail("Say whose name to change, with --seat orange or --seat pink.")
        if side is Seat.PINK and thing.level:
            fail("Pink is the computer in that match, and has a name of its own.")
        ask(yes, about, f"{side.title()} will be called {quoted(new)}, in this match alone.")
        change(lambda services: services[Renaming].seat(thing.id, side, new))
    elif seat:
        fail(f"--seat is for a match, and that is a {kind_of(thing)}.")
    elif isinstance(thing, PlayerRow):
        new = _short(name)
        with reading() as session:
            clashes = groups_with_a_namesake(session, thing, new)
        ask(
            yes,
            about,
            f"They will be called {quoted(new)} in all their matches, groups and tournaments.",
            "So will any guest, or anyone in a record that they imported, who has their old name.",
            *(f"Someone else in the group {quoted(group.name)} already has that name." for group in clashes),
        )
        change(lambda services: services[Renaming].player(thing.id, new))
    else:
        new, found = clean_title(name), Named(kind_of(thing), (thing.id,), thing.name)
        ask(yes, about, f"It will be called {quoted(new)}.")
        change(lambda services: services[Renaming].these([found], new))
    say(f"Renamed to {quoted(new)}.")


def _replace(old: str, new: str, yes: bool) -> None:
    from app.admin.lookup import looking_like
    from app.admin.renaming import Renaming
    from app.cli.admin.access import change, reading

    with reading() as session:
        counts = Counter(_PLACES.get(each.place, f"{each.place}s") for each in looking_like(session, old))
    if not counts:
        fail(f"Nothing is called {quoted(old)}. Give the whole name, as `watch-game find` shows it.")
    places = (f"  {place}: {count:,}" for place, count in counts.items())
    ask(yes, f"{quoted(old)} will become {quoted(new)}, whoever has that name:", *places)
    change(lambda services: services[Renaming].everywhere(old, new))
    say(f"Renamed to {quoted(new)}.")


def _short(typed: str) -> str:
    from app.rules.names import clean_name

    return clean_name(typed) or fail("The new name is empty.")
