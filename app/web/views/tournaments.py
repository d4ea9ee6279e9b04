"""A tournament as one viewer sees it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.groups.access import Role
from app.groups.room import Board, Member
from app.groups.tournaments.model.results import DRAW_SCORE, WIN_SCORE, Format, Result
from app.groups.tournaments.model.stages import Stage
from app.groups.tournaments.model.standings import Standing
from app.groups.tournaments.progress import By, Status
from app.groups.tournaments.sheet import Entrant, Paired, Sheet
from app.rules import Phrase, counted, phrase
from app.web.views.board import Say
from app.web.views.groups import RoomView, label_of, plain_name
from app.web.views.names import told_apart
from app.web.views.once import once_for

FORMATS = {Format.SWISS: phrase("Swiss"), Format.LEAGUE: phrase("League"), Format.ARENA: phrase("Arena")}
_SCORES = {Result.ORANGE: (WIN_SCORE, 0), Result.PINK: (0, WIN_SCORE), Result.DRAW: (DRAW_SCORE, DRAW_SCORE)}
_PODIUM = 3


def entrant_name(entrant: Entrant) -> str | Phrase:
    return phrase("A former member") if entrant.forgotten else plain_name(entrant.name)


def names_on(sheet: Sheet, say: Say) -> Mapping[str, str]:
    """Their labels in the group. Those who were forgotten have none, and are numbered here."""

    def make() -> dict[str, str]:
        labels = {each.id: label_of(entrant_name(each), each.number, say) for each in sheet.entrants.values()}
        return told_apart(labels, say)

    return once_for(sheet, say, make)


def scores_of(paired: Paired) -> tuple[int, int] | None:
    return _SCORES.get(paired.result) if paired.result else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    score: int
    ruled: bool
    counted: bool


def meetings_in(sheet: Sheet) -> Mapping[tuple[str, str], list[Meeting]]:
    """What the first of each two scored against the second, on the board or because the second had left."""
    met, dropped = defaultdict(list), {each.player for each in sheet.standings if not each.counted}
    for each in sheet.pairings:
        if each.pink and (scores := scores_of(each)):
            counts = dropped.isdisjoint((each.orange, each.pink))
            met[each.orange, each.pink].append(Meeting(score=scores[0], ruled=each.ruled, counted=counts))
            met[each.pink, each.orange].append(Meeting(score=scores[1], ruled=each.ruled, counted=counts))
    for standing in sheet.standings:
        for left in standing.unplayed_wins:
            met[standing.player, left].append(Meeting(score=WIN_SCORE, ruled=True, counted=True))
            met[left, standing.player].append(Meeting(score=0, ruled=True, counted=True))
    return dict(met)


def podium_of(sheet: Sheet) -> dict[int, list[Standing]]:
    """Those in the first three places who have scored, once it is over."""
    steps = defaultdict(list)
    for each in sheet.standings if sheet.status is Status.FINISHED else ():
        if each.place <= _PODIUM and each.score:
            steps[each.place].append(each)
    return dict(steps)


def progress_of(sheet: Sheet, left_ms: int | None) -> Phrase:
    row = sheet.row
    stages = sheet.planned_stages
    if sheet.status is Status.FINISHED:
        return phrase("It is over")
    if sheet.paused:
        return phrase("Paused")
    if sheet.status is Status.WAITING:
        return (
            counted("%(num)s stage to play", "%(num)s stages to play", stages) if stages else phrase("Not started yet")
        )
    if row.minutes is None and stages:
        return phrase("Stage %(stage)s of %(stages)s", stage=row.stage, stages=stages)
    if row.minutes is None:
        return phrase("Stage %(stage)s", stage=row.stage)
    if not left_ms:
        return phrase("Time is up.")
    minutes = -(-left_ms // 60_000)
    if minutes > 48 * 60:
        return counted("%(num)s day left", "%(num)s days left", minutes // (24 * 60))
    if minutes > 120:
        return counted("%(num)s hour left", "%(num)s hours left", minutes // 60)
    return counted("%(num)s minute left", "%(num)s minutes left", minutes)


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentView:
    at: RoomView
    sheet: Sheet
    names: Mapping[str, str]
    progress: Phrase
    podium: Mapping[int, list[Standing]]
    repeats: Stage | None
    """For a leader: the next stage, if it must repeat a pairing or a bye."""
    lobby_matches: Collection[str]
    """For a leader: those that the next stage would take its players from."""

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
    def may_enter(self) -> bool:
        mine = self.entrant
        if mine is None:
            return self.sheet.takes_entries
        if mine.withdrawn is not By.SELF:
            return False
        if self.sheet.format is not Format.LEAGUE:
            return self.sheet.takes_entries
        met = {player for each in self.sheet.pairings if each.has(mine.id) for player in (each.orange, each.pink)}
        return not (self.sheet.row.closing or self.sheet.paused) and not (met and met.issuperset(self.sheet.present))

    @property
    def current(self) -> list[Paired]:
        """In an arena, the matches under way. Otherwise the latest stage."""
        return self.sheet.open if self.sheet.format is Format.ARENA else (self.sheet.stages or [[]])[-1]

    @property
    def boards(self) -> Mapping[str, Board]:
        return {board.id: board for board in self.at.room.boards}

    @property
    def busy(self) -> list[str]:
        """Entrants who are at a live match of another tournament."""
        playing = {} if self.sheet.row.days_per_move else self.at.playing
        return [each for each in self.sheet.present if each in playing and playing[each].tournament]

    @property
    def in_the_lobby(self) -> list[Board]:
        return [board for board in self.at.room.boards if board.id in self.lobby_matches]

    @property
    def overruled(self) -> bool:
        """Whether one of the viewer's results was decided off the board."""
        mine = self.entrant
        return mine is not None and any(each.ruled and each.has(mine.id) for each in self.sheet.pairings)

    @property
    def arrived(self) -> list[Member]:
        """Members who are here and were never in it, while they could still be paired."""
        here = (each for each in self.at.room.inside if each.here and each.role is Role.MEMBER)
        return [each for each in here if self.sheet.takes_entries and each.id not in self.sheet.entrants]

    @property
    def what_next(self) -> Phrase | None:
        sheet, mine = self.sheet, self.entrant
        if sheet.status is Status.FINISHED or sheet.paused or mine is None or self.my_pairing:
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
        if sheet.open and not any(each.has(mine.id) for each in self.current):
            return phrase("You have no match in this stage. Stay on this page for the next one.")
        if sheet.open:
            return counted(
                "%(num)s match is still being played. Then comes the next stage.",
                "%(num)s matches are still being played. Then comes the next stage.",
                len(sheet.open),
            )
        return phrase("The next stage starts when your leader is ready.")


def tournament_view(
    at: RoomView,
    sheet: Sheet,
    say: Say,
    left_ms: int | None,
    repeats: Stage | None = None,
    lobby_matches: Collection[str] = (),
) -> TournamentView:
    names = names_on(sheet, say)
    return TournamentView(
        at=at,
        sheet=sheet,
        names=names,
        progress=progress_of(sheet, left_ms),
        podium=podium_of(sheet),
        repeats=repeats,
        lobby_matches=lobby_matches,
    )
