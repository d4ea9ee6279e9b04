"""Players, matches, groups and tournaments, in words."""

from collections.abc import Iterator

from sqlmodel import Session

from app.admin.lookup import Thing
from app.cli.terminal import quoted
from app.core.system import moment
from app.groups.queries import groups, members
from app.groups.tables import GroupRow
from app.matches.filters import Filters
from app.matches.queries import history, matches
from app.matches.tables import MatchRow
from app.players.queries import players
from app.players.tables import PlayerRow
from app.rules.names import look_of
from app.tournaments import queries as tournament_queries
from app.tournaments.tables import TournamentRow

_LATEST = 10


def kind_of(thing: Thing) -> str:
    return str(thing.__tablename__)


def headline(session: Session, thing: Thing) -> str:
    match thing:
        case PlayerRow():
            facts = [f"matches: {history.count(session, thing.id)}", f"last seen {day((thing.seen_ms or 0) * 1000)}"]
            facts += ["has a key"] * bool(thing.key_hash) + ["blocked"] * thing.blocked
        case MatchRow():
            how = thing.opponent if thing.origin == "played" else thing.origin
            names = f"{quoted(thing.orange_name)} and {quoted(thing.pink_name)}"
            facts = [how, thing.status, f"made {day(thing.created_us)}"] + ["blocked"] * thing.blocked
            return f"Match {thing.id} {names}: {', '.join(facts)}"
        case GroupRow():
            facts = [f"members: {members.count(session, thing.id, 'leader', 'member')}"]
            facts += ["public"] * thing.public + ["archived"] * thing.archived + ["blocked"] * thing.blocked
        case TournamentRow():
            facts = [thing.format, thing.status, f"in the group {thing.group_id}"]
    return f"{kind_of(thing).title()} {thing.id} {quoted(thing.name)}: {', '.join(facts)}"


def details(session: Session, thing: Thing) -> Iterator[str]:
    """What it is tied to, each with the id to look further by."""
    match thing:
        case PlayerRow():
            for group, member in groups.of_player(session, thing.id):
                alias = f" as {quoted(member.name)}" if member.name else ""
                yield f"{member.role}{alias}: {headline(session, group)}"
            for row, _ in history.page(session, thing.id, Filters(hidden=None, blocked_too=True), None, _LATEST):
                yield headline(session, row)
        case MatchRow():
            stored = matches.load(session, thing.id, thing.seq)
            for player_id, seat, *_ in stored.holders if stored else ():
                yield f"{seat}: {_player(session, player_id)}"
            if its_group := thing.group_id and groups.find(session, thing.group_id):
                yield headline(session, its_group)
        case GroupRow():
            for member in sorted(members.every(session, thing.id), key=lambda each: each.role != "leader"):
                alias = f" as {quoted(member.name)}" if member.name else ""
                yield f"{member.role}{alias}: {_player(session, member.player_id)}"
            for tournament in tournament_queries.latest(session, thing.id, _LATEST):
                yield headline(session, tournament)
        case TournamentRow():
            for entrant in tournament_queries.entrants(session, thing):
                yield _player(session, entrant.player_id)


def groups_led(session: Session, player: PlayerRow, *, alone: bool = False) -> list[GroupRow]:
    led = [group for group, member in groups.of_player(session, player.id) if member.role == "leader"]
    return [group for group in led if not alone or groups.leaders(session, group.id) == [player.id]]


def groups_with_a_namesake(session: Session, player: PlayerRow, name: str) -> list[GroupRow]:
    def has_one(group: GroupRow) -> bool:
        others = (each for each in members.every(session, group.id) if each.player_id != player.id)
        return any(each.name and look_of(each.name) == look_of(name) for each in others)

    return [group for group, _ in groups.of_player(session, player.id) if has_one(group)]


def day(microseconds: int) -> str:
    return f"{moment(microseconds):%Y-%m-%d}"


def _player(session: Session, player_id: str) -> str:
    player = players.find(session, player_id)
    return "A forgotten player" if player is None or player.gone else headline(session, player)
