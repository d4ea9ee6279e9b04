"""Who gets a diploma. Only the podium's places are named, so that nobody takes home a last place."""

from dataclasses import dataclass

from app.groups.access import Role
from app.groups.views import GroupView
from app.tournaments.snapshot import TournamentSnapshot
from app.tournaments.views import podium_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Diploma:
    name: str = ""
    """Empty on one to fill in by hand."""
    face: str | None = None
    place: int | None = None


def for_the_lessons(view: GroupView) -> list[Diploma]:
    members = [each for each in view.snapshot.inside if each.role is Role.MEMBER]
    return [Diploma(name=view.names[each.id], face=each.face) for each in members]


def for_a_tournament(view: GroupView, tournament: TournamentSnapshot) -> list[Diploma]:
    """For those who took part and are still in the group, in the group's order."""
    places = {each.player: place for place, step in podium_of(tournament).items() for each in step}
    played = {each.player for each in tournament.standings if each.won + each.drawn + each.lost + each.byes}
    members = [each for each in view.snapshot.inside if each.id in played]
    return [Diploma(name=view.names[each.id], face=each.face, place=places.get(each.id)) for each in members]
