"""`remove` and `new-key`."""

from typing import Annotated

import typer

from app.cli.terminal import What, Yes, ask, fail, quoted, say

PlayerId = Annotated[str, typer.Argument(help="The player's id, which `watch-game find` shows.")]
_FOR_GOOD = "This cannot be undone."


def remove(what: What, yes: Yes = False) -> None:
    """Remove a player, a match or a group, for good."""
    from app.admin.forgetting import Forgetting
    from app.admin.moderation import Moderation
    from app.cli.admin.access import change, reading, required
    from app.cli.admin.descriptions import groups_led, headline
    from app.groups.tables import GroupRow
    from app.matches.tables import MatchRow
    from app.players.player import Player
    from app.players.tables import PlayerRow

    with reading() as session:
        thing = required(session, what)
        about = headline(session, thing)
        led = groups_led(session, thing, alone=True) if isinstance(thing, PlayerRow) else []
    if isinstance(thing, PlayerRow):
        ask(
            yes,
            about,
            "All that is held on them will be erased. Friends keep the matches with them, without their name.",
            "They resign any matches with friends that are under way.",
            *(
                f"The group {quoted(each.name)} has no other leader, and will be archived. "
                f"`watch-game new-leader` can give it one, and `watch-game remove {each.id}` deletes it."
                for each in led
                if not each.public
            ),
            _FOR_GOOD,
        )
        change(lambda services: services[Forgetting].remove(Player(thing.id)))
    elif isinstance(thing, MatchRow):
        notes = ["It is under way, and will stop and count for nobody."] * (thing.status == "playing")
        notes += ["In its group, its result stands."] * bool(thing.group_id and thing.status == "finished")
        ask(yes, about, "It will be deleted, and taken out of its players' statistics.", *notes, _FOR_GOOD)
        change(lambda services: services[Moderation].remove_match(thing))
    elif isinstance(thing, GroupRow):
        ask(
            yes,
            about,
            "It will be deleted, with its ratings, tournaments and homework. Its matches under way are stopped.",
            "Its pupils are erased. Its other members keep their matches and keys.",
            _FOR_GOOD,
        )
        change(lambda services: services[Moderation].remove_group(thing.id))
    else:
        fail(f"A tournament is removed only with its group, {thing.group_id}. It can be renamed.")
    say("Removed.")


def new_key(player: PlayerId, yes: Yes = False) -> None:
    """Give a new key to a leader, or any player, who is locked out."""
    from app.admin.moderation import Moderation
    from app.cli.admin.access import change, reading, required_player
    from app.cli.admin.descriptions import groups_led, headline
    from app.players.player import Player

    with reading() as session:
        found = required_player(session, player)
        about, led = headline(session, found), groups_led(session, found)
    ask(
        yes,
        about,
        *(f"They lead the group {quoted(group.name)}." for group in led),
        "Their old key will stop working, and all their devices will be signed out.",
        *["They are blocked, so the key will not work until they are unblocked."] * found.blocked,
        "Whoever has the new key is this player, so be sure of who is asking.",
    )
    key = change(lambda services: services[Moderation].replace_key(Player(found.id)))
    say(f"The new key is {key}", "It is shown only now. They type it at “Sign in with my key”.")
