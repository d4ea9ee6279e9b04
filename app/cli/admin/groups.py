"""`public-group` and `new-leader`."""

from typing import Annotated

import typer

from app.cli.admin.moderating import PlayerId
from app.cli.terminal import Yes, ask, fail, quoted, say

_GROUP = typer.Argument(help="The group's id, or the address of its page.")


def public_group(
    group: Annotated[str | None, _GROUP] = None,
    off: Annotated[bool, typer.Option("--off", help="Make the public group private again.")] = False,
    yes: Yes = False,
) -> None:
    """Open one group to all visitors, under generated names. With no group, say which is public."""
    from app.admin.moderation import Moderation
    from app.cli.admin.access import change, reading, required_group
    from app.groups.queries import groups

    with reading() as session:
        found = required_group(session, group) if group and not off else groups.public(session)
    if found is None:
        say("No group is public.")
        return
    name = quoted(found.name)
    if off:
        change(lambda services: services[Moderation].set_public(found.id, False))
        say(f"{name} is private again.")
    elif found.blocked:
        fail(f"The group {name} is blocked. `watch-game unblock {found.id}` lifts that.")
    elif group:
        ask(
            yes,
            f"{name} will be open to all visitors. Its members get generated names, for good.",
            "Strangers will be able to challenge them, including any children whom a class list added.",
        )
        change(lambda services: services[Moderation].set_public(found.id, True))
        say(f"{name} is public, at /g/{found.id}")
    else:
        say(f"The public group is {name}, at /g/{found.id}")


def new_leader(group: Annotated[str, _GROUP], player: PlayerId, yes: Yes = False) -> None:
    """Make a player a leader of a group, such as one whose last leader has gone."""
    from app.admin.moderation import Moderation
    from app.cli.admin.access import change, reading, required_group, required_player
    from app.cli.admin.descriptions import groups_led, headline
    from app.players.player import Player

    with reading() as session:
        found, leader = required_group(session, group), required_player(session, player)
        about = [headline(session, found), headline(session, leader)]
        leads_it = found.id in [each.id for each in groups_led(session, leader)]
    if leads_it:
        say(*about, "Already a leader.")
        return
    if leader.blocked:
        fail(f"That player is blocked. `watch-game unblock {leader.id}` lifts that.")
    if not leader.key_hash:
        fail(f"A leader needs a key. They can get one in Settings, or `watch-game new-key {leader.id}` makes one.")
    ask(
        yes,
        *about,
        "They will see its members' names and results, and be able to remove members or delete the group.",
        *["It is archived. They can bring it back in its settings."] * (found.archived and not found.blocked),
    )
    change(lambda services: services[Moderation].add_leader(found.id, Player(leader.id)))
    say(f"They now lead {quoted(found.name)}, at /g/{found.id}")
