"""Who is ahead: by score, then in Swiss by the opponents' scores, then by points for less points against."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from app.matches.model.results import Result
from app.tournaments.pairing.results import DRAW_SCORE, WIN_SCORE, Format, Pairing


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    player: str
    place: int
    """Shared by those who tie in every respect: 1, 1, 3."""
    score: int
    opponents_score: int
    """Given in every format, but a tie-break only in Swiss. A bye adds nothing to it."""
    points_for: int
    points_against: int
    won: int
    drawn: int
    lost: int
    byes: int
    counted: bool = True
    """False for someone who left a league so early that their matches count for nobody."""
    unplayed_wins: tuple[str, ...] = ()
    """Those who left a league later, before they had met this player."""


@dataclass(slots=True)
class RunningScore:
    score: int = 0
    points_for: int = 0
    points_against: int = 0
    won: int = 0
    drawn: int = 0
    byes: int = 0
    opponents: list[str] = field(default_factory=list)

    def add_match(self, opponent: str, points_for: int, points_against: int, *, won: bool, drawn: bool) -> None:
        self.opponents.append(opponent)
        self.points_for += points_for
        self.points_against += points_against
        self.won += won
        self.drawn += drawn
        self.score += WIN_SCORE * won + DRAW_SCORE * drawn


def tallies(format: Format, pairings: Sequence[Pairing]) -> defaultdict[str, RunningScore]:
    """What each player has gathered. Open and void pairings count for nothing."""
    tally: defaultdict[str, RunningScore] = defaultdict(RunningScore)
    for each in pairings:
        if each.result is Result.VOID:
            continue
        if each.pink is None:
            tally[each.orange].byes += 1
            tally[each.orange].score += format.bye_score
        elif each.result is not None:
            drawn = each.result is Result.DRAW
            tally[each.orange].add_match(
                each.pink, each.orange_points, each.pink_points, won=each.result is Result.ORANGE, drawn=drawn
            )
            tally[each.pink].add_match(
                each.orange, each.pink_points, each.orange_points, won=each.result is Result.PINK, drawn=drawn
            )
    return tally


def standings(format: Format, players: Sequence[str], pairings: Sequence[Pairing]) -> list[Standing]:
    """Best first, and full ties in the order of `players`. Anyone left out of it still counts as an opponent."""
    tally = tallies(format, pairings)
    opponents_score = {player: sum(tally[each].score for each in tally[player].opponents) for player in players}

    def merit(player: str) -> tuple[int, int, int]:
        own = tally[player]
        return own.score, opponents_score[player] if format is Format.SWISS else 0, own.points_for - own.points_against

    places: dict[tuple[int, int, int], int] = {}
    rows = []
    for position, player in enumerate(sorted(players, key=merit, reverse=True), 1):
        own = tally[player]
        rows.append(
            Standing(
                player=player,
                place=places.setdefault(merit(player), position),
                score=own.score,
                opponents_score=opponents_score[player],
                points_for=own.points_for,
                points_against=own.points_against,
                won=own.won,
                drawn=own.drawn,
                lost=len(own.opponents) - own.won - own.drawn,
                byes=own.byes,
            )
        )
    return rows


def league_standings(
    players: Sequence[str], pairings: Sequence[Pairing], gone: Collection[str], *, cut_short: bool = False
) -> list[Standing]:
    """By chess's rule for those who leave a round robin, so that it is no gain or loss to have met them first.

    If they completed fewer than half of their matches, none counts, and they come last. Otherwise all count, and
    whoever had yet to meet them wins. In a league that was `cut_short`, only the stages that it reached were due.
    """
    decided = [each for each in pairings if each.pink and each.result not in (None, Result.VOID)]
    completed = Counter(player for each in decided for player in _completed_by(each))
    last = max((each.stage for each in pairings), default=0)
    due = min(len(players) - 1, last) if cut_short else len(players) - 1
    early = {player for player in gone if 2 * completed[player] < due}
    counted = [each for each in pairings if each.orange not in early and each.pink not in early]
    met = {frozenset((each.orange, each.pink)) for each in pairings}
    late = [] if cut_short else [each for each in gone if each not in early]
    owed = {
        player: tuple(left for left in late if player not in gone and frozenset((player, left)) not in met)
        for player in players
    }
    counted += (
        Pairing(stage=last, orange=player, pink=left, result=Result.ORANGE) for player in owed for left in owed[player]
    )
    stayed = standings(Format.LEAGUE, [each for each in players if each not in early], counted)
    dropped = standings(Format.LEAGUE, [each for each in players if each in early], [])
    return [
        *(replace(each, unplayed_wins=owed[each.player]) for each in stayed),
        *(replace(each, place=len(stayed) + 1, counted=False) for each in dropped),
    ]


def _completed_by(pairing: Pairing) -> tuple[str | None, ...]:
    winner = pairing.orange if pairing.result is Result.ORANGE else pairing.pink
    return (winner,) if pairing.walkover else (pairing.orange, pairing.pink)
