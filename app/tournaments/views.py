"""A tournament as one viewer sees it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.groups.access import Role
from app.groups.snapshot import Member, OpenMatch
from app.groups.views import GroupView, label_of, plain_name
from app.matches.model.results import Result
from app.players.names import number_namesakes
from app.players.profiles import Face, face_of
from app.rules import Phrase, counted, phrase
from app.tournaments.pairing.results import DRAW_SCORE, WIN_SCORE, Format, Stage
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


def entrant_names(snapshot: TournamentSnapshot, say: Say) -> Mapping[str, str]:
    """Their labels in the group. Those who were forgotten have none, and are numbered here."""

    def make() -> dict[str, str]:
        labels = {each.id: label_of(entrant_name(each), each.number, say) for each in snapshot.entrants.values()}
        return number_namesakes(labels, say)

    return once_for(snapshot, say, make)


def scores_of(paired: Paired) -> tuple[int, int] | None:
    return _SCORES.get(paired.result) if paired.result else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    score: int
    ruled: bool
    counted: bool


def meetings_in(snapshot: TournamentSnapshot) -> Mapping[tuple[str, str], list[Meeting]]:
    """What the first of each two scored against the second, on the board or because the second had left."""
    met, dropped = defaultdict(list), {each.player for each in snapshot.standings if not each.counted}
    for each in snapshot.pairings:
        if each.pink and (scores := scores_of(each)):
            counts = dropped.isdisjoint((each.orange, each.pink))
            met[each.orange, each.pink].append(Meeting(score=scores[0], ruled=each.ruled, counted=counts))
            met[each.pink, each.orange].append(Meeting(score=scores[1], ruled=each.ruled, counted=counts))
    for standing in snapshot.standings:
        for left in standing.unplayed_wins:
            met[standing.player, left].append(Meeting(score=WIN_SCORE, ruled=True, counted=True))
            met[left, standing.player].append(Meeting(score=0, ruled=True, counted=True))
    return dict(met)


def podium_of(snapshot: TournamentSnapshot) -> dict[int, list[Standing]]:
    """Those in the first three places who have scored, once it is over."""
    steps = defaultdict(list)
    for each in snapshot.standings if snapshot.status is Status.FINISHED else ():
        if each.place <= _PODIUM and each.score:
            steps[each.place].append(each)
    return dict(steps)


def progress_of(snapshot: TournamentSnapshot, left_ms: int | None) -> Phrase:
    row = snapshot.row
    stages = snapshot.planned_stages
    if snapshot.status is Status.FINISHED:
        return phrase("It is over")
    if snapshot.paused:
        return phrase("Paused")
    if snapshot.status is Status.WAITING:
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
    group_view: GroupView
    snapshot: TournamentSnapshot
    names: Mapping[str, str]
    progress: Phrase
    podium: Mapping[int, list[Standing]]
    repeats: Stage | None
    """For a leader: the next stage, if it must repeat a pairing or a bye."""
    lobby_matches: Collection[str]
    """For a leader: those that the next stage would take its players from."""

    def face(self, player_id: str) -> Face:
        member = self.group_view.snapshot.members.get(player_id)
        return member.face if member else face_of(player_id)

    @property
    def entrant(self) -> Entrant | None:
        return self.snapshot.entrants.get(self.group_view.me.id) if self.group_view.me else None

    @property
    def standing(self) -> Standing | None:
        mine = self.entrant
        return (
            next((each for each in self.snapshot.standings if each.player == mine.id), None)
            if mine and self.snapshot.pairings
            else None
        )

    @property
    def my_pairing(self) -> Paired | None:
        mine = self.entrant
        return next((each for each in self.snapshot.open if each.has(mine.id)), None) if mine else None

    @property
    def may_enter(self) -> bool:
        mine = self.entrant
        if mine is None:
            return self.snapshot.takes_entries
        if mine.withdrawn is not By.SELF:
            return False
        if self.snapshot.format is not Format.LEAGUE:
            return self.snapshot.takes_entries
        met = {player for each in self.snapshot.pairings if each.has(mine.id) for player in (each.orange, each.pink)}
        return not (self.snapshot.row.closing or self.snapshot.paused) and not (
            met and met.issuperset(self.snapshot.present)
        )

    @property
    def current(self) -> list[Paired]:
        """In an arena, the matches under way. Otherwise the latest stage."""
        return self.snapshot.open if self.snapshot.format is Format.ARENA else (self.snapshot.stages or [[]])[-1]

    @property
    def boards(self) -> Mapping[str, OpenMatch]:
        return {board.id: board for board in self.group_view.snapshot.boards}

    @property
    def busy(self) -> list[str]:
        """Entrants who are at a live match of another tournament."""
        playing = {} if self.snapshot.row.days_per_move else self.group_view.playing
        return [each for each in self.snapshot.present if each in playing and playing[each].tournament]

    @property
    def in_the_lobby(self) -> list[OpenMatch]:
        return [board for board in self.group_view.snapshot.boards if board.id in self.lobby_matches]

    @property
    def overruled(self) -> bool:
        """Whether one of the viewer's results was decided off the board."""
        mine = self.entrant
        return mine is not None and any(each.ruled and each.has(mine.id) for each in self.snapshot.pairings)

    @property
    def arrived(self) -> list[Member]:
        """Members who are here and were never in it, while they could still be paired."""
        here = (each for each in self.group_view.snapshot.inside if each.here and each.role is Role.MEMBER)
        return [each for each in here if self.snapshot.takes_entries and each.id not in self.snapshot.entrants]

    @property
    def what_next(self) -> Phrase | None:
        snapshot, mine = self.snapshot, self.entrant
        if snapshot.status is Status.FINISHED or snapshot.paused or mine is None or self.my_pairing:
            return None
        if mine.withdrawn:
            return phrase("You are not playing in it now.")
        if snapshot.status is Status.WAITING:
            return phrase("You are in. Stay on this page, and you will be taken to your board.")
        if snapshot.row.closing or snapshot.row.stage == snapshot.row.stages:
            return phrase("The last matches are still being played.")
        if snapshot.format is Format.ARENA:
            return phrase("Stay on this page. You will be paired as soon as someone is free.")
        if any(each.orange == mine.id and each.pink is None for each in self.current):
            scored = phrase("You sit this stage out, and score as for a win. You play in the next one.")
            return scored if snapshot.format.bye_score else phrase("You sit this stage out.")
        if snapshot.open and not any(each.has(mine.id) for each in self.current):
            return phrase("You have no match in this stage. Stay on this page for the next one.")
        if snapshot.open:
            return counted(
                "%(num)s match is still being played. Then comes the next stage.",
                "%(num)s matches are still being played. Then comes the next stage.",
                len(snapshot.open),
            )
        return phrase("The next stage starts when your leader is ready.")


def tournament_view(
    group_view: GroupView,
    snapshot: TournamentSnapshot,
    say: Say,
    left_ms: int | None,
    repeats: Stage | None = None,
    lobby_matches: Collection[str] = (),
) -> TournamentView:
    names = entrant_names(snapshot, say)
    return TournamentView(
        group_view=group_view,
        snapshot=snapshot,
        names=names,
        progress=progress_of(snapshot, left_ms),
        podium=podium_of(snapshot),
        repeats=repeats,
        lobby_matches=lobby_matches,
    )
