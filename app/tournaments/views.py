"""A tournament as one viewer sees it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from app.groups.access import Role
from app.groups.snapshot import Board, Member
from app.groups.views import RoomView, plain_name
from app.players.names import told_apart
from app.rules import Phrase, counted, phrase
from app.tournaments.pairing.results import DRAW_SCORE, WIN_SCORE, Format, Result
from app.tournaments.pairing.stages import Stage
from app.tournaments.pairing.standings import Standing
from app.tournaments.progress import By, Status
from app.tournaments.snapshot import Entrant, Paired, TournamentSnapshot
from app.web.board.cells import Say
from app.web.rendering import once_for

FORMATS = {Format.SWISS: phrase("Swiss"), Format.LEAGUE: phrase("League"), Format.ARENA: phrase("Arena")}
_SCORES = {Result.ORANGE: (WIN_SCORE, 0), Result.PINK: (0, WIN_SCORE), Result.DRAW: (DRAW_SCORE, DRAW_SCORE)}
_PODIUM = 3


def entrant_name(entrant: Entrant) -> str | Phrase:
    return phrase("A former member") if entrant.forgotten else plain_name(entrant.name)


def names_on(sheet: TournamentSnapshot, say: Say, in_room: Mapping[str, str] | None = None) -> Mapping[str, str]:
    """Namesakes have the numbers that they have in the group, where that is given."""

    def make() -> dict[str, str]:
        own = told_apart({each.id: entrant_name(each) for each in sheet.entrants.values()}, say)
        return {key: (in_room or {}).get(key, name) for key, name in own.items()}

    return once_for(sheet, (say, in_room is None), make)


def scores_of(paired: Paired) -> tuple[int, int] | None:
    return _SCORES.get(paired.result) if paired.result else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    score: int
    ruled: bool


def meetings_in(sheet: TournamentSnapshot) -> Mapping[tuple[str, str], list[Meeting]]:
    """What the first of each two scored against the second."""
    met = defaultdict(list)
    for each in sheet.pairings:
        if each.pink and (scores := scores_of(each)):
            met[each.orange, each.pink].append(Meeting(score=scores[0], ruled=each.ruled))
            met[each.pink, each.orange].append(Meeting(score=scores[1], ruled=each.ruled))
    return dict(met)


def podium_of(sheet: TournamentSnapshot) -> dict[int, list[Standing]]:
    """Those in the first three places who have scored, once it is over."""
    steps = defaultdict(list)
    for each in sheet.standings if sheet.status is Status.FINISHED else ():
        if each.place <= _PODIUM and each.score:
            steps[each.place].append(each)
    return dict(steps)


def progress_of(sheet: TournamentSnapshot, left_ms: int | None) -> Phrase:
    row = sheet.row
    stages = sheet.planned_stages
    if sheet.status is Status.FINISHED:
        return phrase("It is over")
    if sheet.status is Status.WAITING:
        return (
            counted("%(num)s stage to play", "%(num)s stages to play", stages) if stages else phrase("Not started yet")
        )
    if row.minutes is None and stages:
        return phrase("Stage %(stage)s of %(stages)s", stage=row.stage, stages=stages)
    if row.minutes is None:
        return phrase("Stage %(stage)s", stage=row.stage)
    if not left_ms:
        return phrase("Time is up. The last matches are being played out.")
    minutes = -(-left_ms // 60_000)
    if minutes > 48 * 60:
        return counted("%(num)s day left", "%(num)s days left", minutes // (24 * 60))
    if minutes > 120:
        return counted("%(num)s hour left", "%(num)s hours left", minutes // 60)
    return counted("%(num)s minute left", "%(num)s minutes left", minutes)


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentView:
    at: RoomView
    sheet: TournamentSnapshot
    names: Mapping[str, str]
    progress: Phrase
    podium: Mapping[int, list[Standing]]
    repeats: Stage | None
    """For a leader: the next stage, if it must repeat a pairing or a bye."""

    @property
    def entrant(self) -> Entrant | None:
        return self.sheet.entrants.get(self.at.me.id) if self.at.me else None

    @property
    def standing(self) -> Standing | None:
        mine = self.entrant
        return (
            next((each for each in self.sheet.standings if each.player == mine.id), None)
            if mine and self.sheet.pairings
            else None
        )

    @property
    def my_pairing(self) -> Paired | None:
        mine = self.entrant
        return next((each for each in self.sheet.open if each.has(mine.id)), None) if mine else None

    @property
    def takes_entries(self) -> bool:
        return self.sheet.status is not Status.FINISHED and not self.sheet.row.closing

    @property
    def may_enter(self) -> bool:
        if self.entrant is None:
            return self.takes_entries
        reopens = self.sheet.format is Format.LEAGUE and not (self.sheet.row.closing or self.at.room.group.archived)
        return (self.takes_entries or reopens) and self.entrant.withdrawn not in (None, By.LEADER)

    @property
    def current(self) -> list[Paired]:
        """In an arena, the matches under way. Otherwise the latest stage."""
        return self.sheet.open if self.sheet.format is Format.ARENA else (self.sheet.stages or [[]])[-1]

    @property
    def boards(self) -> Mapping[str, Board]:
        return {board.id: board for board in self.at.room.boards}

    @property
    def away(self) -> list[str]:
        """In a live tournament, entrants who would be paired and are not here."""
        members = self.at.room.members
        absent = [each for each in self.sheet.present if not (each in members and members[each].here)]
        return [] if self.sheet.row.days_per_move or self.sheet.row.here_only else absent

    @property
    def busy(self) -> list[str]:
        """Entrants who are at another live match."""
        return [] if self.sheet.row.days_per_move else [each for each in self.sheet.present if each in self.at.playing]

    @property
    def overruled(self) -> bool:
        """Whether one of the viewer's results was decided off the board."""
        mine = self.entrant
        return mine is not None and any(each.ruled and each.has(mine.id) for each in self.sheet.pairings)

    @property
    def arrived(self) -> list[Member]:
        """Members who are here and not in it, unless they left it or a leader took them out."""
        entrants = self.sheet.entrants
        here = (each for each in self.at.room.inside if each.here and each.role is Role.MEMBER)
        return [each for each in here if each.id not in entrants or entrants[each.id].withdrawn is By.ABSENCE]

    @property
    def what_next(self) -> Phrase | None:
        sheet, mine = self.sheet, self.entrant
        if sheet.status is Status.FINISHED or mine is None or self.my_pairing:
            return None
        if mine.withdrawn:
            return phrase("You are not playing in it now.")
        if sheet.status is Status.WAITING:
            return phrase("You are in. Stay on this page, and you will be taken to your board.")
        if sheet.row.closing or sheet.row.stage == sheet.row.stages:
            return phrase("The last matches are still being played.")
        if sheet.format is Format.ARENA:
            return phrase("Stay on this page. You will be paired as soon as someone is free.")
        if any(each.orange == mine.id and each.pink is None for each in self.current):
            scored = phrase("You sit this stage out, and score as for a win. You play in the next one.")
            return scored if sheet.format.bye_score else phrase("You sit this stage out.")
        if sheet.open:
            return counted(
                "%(num)s match is still being played. Then comes the next stage.",
                "%(num)s matches are still being played. Then comes the next stage.",
                len(sheet.open),
            )
        return phrase("The next stage starts when your leader is ready.")


def tournament_view(
    at: RoomView, sheet: TournamentSnapshot, say: Say, left_ms: int | None, repeats: Stage | None = None
) -> TournamentView:
    names = names_on(sheet, say, at.names)
    return TournamentView(
        at=at, sheet=sheet, names=names, progress=progress_of(sheet, left_ms), podium=podium_of(sheet), repeats=repeats
    )
