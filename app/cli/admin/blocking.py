"""`block` and `unblock`."""

from collections.abc import Awaitable, Callable

from app.cli.terminal import What, Yes, ask, fail, quoted, say

_ONLY_WITH_ITS_GROUP = "A tournament is blocked only with its group, {}. It can be renamed."


def block(what: What, yes: Yes = False) -> None:
    """Shut a player out, or close a match or a group to everyone. Nothing is deleted."""
    from app.admin.blocking import Blocking
    from app.cli.admin.access import change, reading, required
    from app.cli.admin.descriptions import groups_led, headline
    from app.groups.tables import GroupRow
    from app.matches.tables import MatchRow
    from app.players.tables import PlayerRow

    with reading() as session:
        thing = required(session, what)
        about = headline(session, thing)
        led = groups_led(session, thing, alone=True) if isinstance(thing, PlayerRow) else []
    do: Callable[[Blocking, str], Awaitable[None]]
    if isinstance(thing, PlayerRow):
        do = Blocking.block_player
        effects = [
            "They will be shut out on every device, and told that they are blocked.",
            "They resign their matches with friends and leave their tournaments. Their name stays as it is.",
            *(f"The group {quoted(group.name)} has no other leader." for group in led),
        ]
    elif isinstance(thing, MatchRow):
        do = Blocking.block_match
        effects = ["Its links will say that it is blocked, and it leaves its players' lists."]
        effects += ["Its result still counts."] * (thing.status == "finished")
        effects += ["It is under way, and will stop for good and count for nobody."] * (thing.status == "playing")
        effects += ["Its invite will be cancelled."] * (thing.status == "waiting")
    elif isinstance(thing, GroupRow):
        do = Blocking.block_group
        effects = [
            "Nobody will be able to open it or join it, its leaders included. Its members are told that it is blocked.",
            "Its tournaments are paused, and its other matches under way stop. Its members can still play elsewhere.",
        ]
    else:
        fail(_ONLY_WITH_ITS_GROUP.format(thing.group_id))
    if not thing.blocked:
        ask(yes, about, *effects)
    change(lambda services: do(services[Blocking], thing.id))  # even if it is blocked, in case that was interrupted
    say(*([about, "Already blocked."] if thing.blocked else [f"Blocked. `watch-game unblock {thing.id}` lifts it."]))


def unblock(what: What, yes: Yes = False) -> None:
    """Lift the block on a player, a match or a group."""
    from app.admin.blocking import Blocking
    from app.cli.admin.access import change, reading, required
    from app.cli.admin.descriptions import headline
    from app.groups.queries import groups
    from app.groups.tables import GroupRow
    from app.matches.tables import MatchRow
    from app.players.tables import PlayerRow

    with reading() as session:
        thing = required(session, what)
        about = headline(session, thing)
        leaderless = isinstance(thing, GroupRow) and not groups.leaders(session, thing.id)
    do: Callable[[Blocking, str], Awaitable[None]]
    if isinstance(thing, PlayerRow):
        do = Blocking.unblock_player
        effect = "They will be able to play again, on the devices where they are still signed in."
    elif isinstance(thing, MatchRow):
        do, effect = Blocking.unblock_match, "Its links will work again, and it returns to its players' lists."
    elif isinstance(thing, GroupRow):
        do = Blocking.unblock_group
        effect = (
            "Its members will see it again, as archived. "
            "When a leader brings it back in its settings, its tournaments go on where they were."
        )
        if leaderless:
            effect = "It has no leader, so it will " + (
                "open at once." if thing.public else "stay archived until `watch-game new-leader` gives it one."
            )
    else:
        fail(_ONLY_WITH_ITS_GROUP.format(thing.group_id))
    if not thing.blocked:
        say(about, "Not blocked.")
        return
    ask(yes, about, effect)
    change(lambda services: do(services[Blocking], thing.id))
    say("Unblocked.")
