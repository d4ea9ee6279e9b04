"""A match as one viewer sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import count, cycle

from app.matches.model.log import Forfeit
from app.matches.model.seat_sharing import can_share
from app.matches.model.seats import Series
from app.matches.model.second_tries import Slip
from app.matches.model.state import Status
from app.matches.model.terms import Terms
from app.matches.remarks import LOST_SEAT, Remark
from app.matches.views.cards import PlayerCard, cards_of
from app.matches.views.finale import Finale, finale_of
from app.matches.views.prompts import Prompt, prompt_for
from app.matches.views.questions import Answers, answers_of, notices_of
from app.matches.views.teaching import Target, goal_of, rule_to_name, slip_of
from app.matches.views.toolbar import Controls, More, controls_of, more_of
from app.matches.views.viewpoint import Viewpoint
from app.matches.watching import Presence
from app.rules import Outcome, Phase, Phrase, Seat, Square, phrase, square_name
from app.rules.position import PLACEMENTS
from app.web.board import words
from app.web.board.cells import Board, Say, Sign, board_of, layout_board

_OPENING = 4
"""For this many moves a spectator is still told how the round before ended."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreSheet:
    """It is hashable and holds all that its template needs, so its markup is cached."""

    terms: Terms
    names: tuple[str, ...]
    outcomes: tuple[Outcome | None, ...]
    forfeit: Forfeit | None
    """Why the last of them ended, if nobody resigned it."""
    current: int | None
    totals: tuple[int, int]
    series: Series | None


def score_sheet_of(view: Viewpoint) -> ScoreSheet:
    match, state, playing = view.match, view.state, view.state.playing
    to_come = (None,) * (state.terms.rounds - len(state.rounds))
    return ScoreSheet(
        terms=state.terms,
        names=tuple(view.names.values()),
        outcomes=(*(round_.outcome for round_ in state.rounds), *to_come),
        forfeit=None if state.ruling else state.forfeit,
        current=view.index + 1 if playing else None,
        totals=(state.total(Seat.ORANGE), state.total(Seat.PINK)),
        series=match.series if any(match.earlier) else None,
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Moves:
    match_id: str
    number: int
    starter: Seat
    squares: tuple[Square, ...]

    @property
    def listed(self) -> list[tuple[int, Seat, str]]:
        seats = cycle((self.starter, self.starter.other))
        return list(zip(count(1), seats, map(square_name, self.squares)))


def moves_of(view: Viewpoint) -> Moves:
    round_ = view.on_board
    index = view.index if round_ is view.shown else view.state.rounds.index(round_)
    return Moves(match_id=view.match.id, number=index + 1, starter=round_.starter, squares=round_.moves)


@dataclass(slots=True, kw_only=True)
class MatchView:
    at: Viewpoint
    board: Board
    picked: Square | None
    cards: tuple[PlayerCard, PlayerCard]
    prompt: Prompt
    goal: Target | None
    finale: Finale | None
    notice: Phrase | None
    answers: Answers | None
    idle_left_ms: int | None
    deadline: datetime | None
    """In the viewer's time zone."""
    controls: Controls | None
    more: More
    moves: Moves
    score_sheet: ScoreSheet
    title: str
    announcement: str
    sound: str
    acted: str
    """Changes whenever something that the viewer sent has been carried out."""
    primer: bool
    """Whether to set out the rules: for a newcomer with nothing to do, and a spectator of the first round."""
    round_before: tuple[Phrase, ...]
    watching: int
    may_share_device: bool
    """As a group's match begins: whether the opponent has no device on it, and so may be sitting at this one."""
    leads_to_group: bool
    may_ask_for_seat: bool
    lost_seat: bool
    """Whether a visitor has just said that the opponent's seat is theirs."""


def view_of(
    at: Viewpoint,
    say: Say,
    *,
    presence: Presence,
    remarks: Sequence[Remark],
    now_ms: int,
    picked: Square | None = None,
    deadline: datetime | None = None,
    rematch_closed: bool = False,
    pupil: bool = False,
    group_closed: bool = False,
    learning: bool = False,
) -> MatchView:
    state, names = at.state, at.names
    may_help = can_share(at.match) and not pupil
    lost_seat = may_help and any(each.name == LOST_SEAT and each.seat.other is at.you for each in remarks)
    slip, rule = slip_of(at), rule_to_name(at) if learning else None
    prompt, answers = prompt_for(at, rule, slip), answers_of(at, lost_seat, slip)
    if answers and rematch_closed:
        answers = replace(answers, rematch=None, rematch_id=None)
    if answers and group_closed:
        answers = replace(answers, tournament=None)
    finale = finale_of(at, slip)
    opening = at.held is None and at.index > 0 and not at.shown.outcome and len(at.shown.moves) < _OPENING
    idle = at.shown.position is None and not at.acting
    return MatchView(
        at=at,
        board=_board(at, picked, slip),
        picked=picked,
        cards=cards_of(at, say, presence, remarks, now_ms),
        prompt=prompt,
        goal=None if answers else goal_of(at),
        finale=finale,
        notice=next(notices_of(at, answers), None),
        answers=answers,
        idle_left_ms=state.idle_left_ms(now_ms),
        deadline=deadline,
        controls=controls_of(at),
        more=more_of(at, may_help),
        moves=moves_of(at),
        score_sheet=score_sheet_of(at),
        title=_title(
            say, names[Seat.ORANGE], names[Seat.PINK] if state.joined or at.match.invited else None, at.calling
        ),
        announcement=_announcement(at, prompt, finale, say),
        sound=_sound(at),
        acted=_last_acted(at, remarks),
        primer=state.open and (learning and (idle or at.shown.outcome is not None) if at.held else at.index == 0),
        round_before=words.ending_of(state.rounds[at.index - 1], names) if opening else (),
        watching=presence.watching,
        may_share_device=state.terms.group is not None and not answers and _alone_at_the_start(at, presence),
        may_ask_for_seat=at.held is None and can_share(at.match),
        lost_seat=lost_seat,
        leads_to_group=at.held is not None and state.terms.group is not None and not group_closed,
    )


def _alone_at_the_start(at: Viewpoint, presence: Presence) -> bool:
    begins = at.state.running and at.index == 0 and len(at.shown.moves) < PLACEMENTS
    return begins and at.you is not None and not presence.here(at.you.other) and not at.state.terms.days_per_move


def _board(at: Viewpoint, picked: Square | None, slip: Slip | None) -> Board:
    if at.laying:
        advice = at.state.advice
        return layout_board(at.match.draft, picked, advice.swap if advice and advice.value > 0 else ())
    state = at.state
    if at.current and at.shown.phase is Phase.LAYOUT and state.open and not state.computer_to_act:
        return layout_board(at.match.draft)
    if slip:
        return _lost_board(at, slip)
    hint = [] if state.hint is None else [state.hint]
    signs = {Sign.LEGAL: state.legal, Sign.RISKY: state.warnings, Sign.BEST: hint} if at.acting else None
    return board_of(at.on_board, at.names, signs)


def _lost_board(at: Viewpoint, slip: Slip) -> Board:
    """With a cross on the slip and a tick on the better square."""
    recent = len(slip.before.moves) + 2 == len(at.shown.moves)
    better = [slip.better] if recent or slip.wins else []
    return board_of(at.shown, at.names, {Sign.PLAYED: [slip.chosen], Sign.BEST: better})


@lru_cache(maxsize=1024)
def _title(say: Say, orange: str, pink: str | None, calling: bool) -> str:
    if pink is None:
        return say(phrase("Invite a friend"))
    if calling:
        return say(phrase("Your turn: %(orange)s and %(pink)s", orange=orange, pink=pink))
    return say(phrase("%(orange)s and %(pink)s", orange=orange, pink=pink))


def _announcement(at: Viewpoint, prompt: Prompt, finale: Finale | None, say: Say) -> str:
    news, heading = _news(at), say(prompt.heading)
    told = [say(news)] if news else []
    told.append(heading if heading.endswith("!") else heading + ".")
    comfort = [finale.comfort] if finale and finale.comfort else []
    return " ".join([*told, *map(say, [*(prompt.lines if at.shown.outcome or at.state.ruling else ()), *comfort])])


def _news(at: Viewpoint) -> Phrase | None:
    shown = at.shown
    if at.state.took_back:
        return phrase("%(name)s took a move back.", name=at.names[at.state.took_back])
    if shown.phase is Phase.PLACE and not shown.moves:
        return phrase("The tiles are laid.")
    played_out = shown.outcome is None or (shown.position is not None and shown.position.ending is not None)
    return words.last_move(shown, at.names) if played_out else None


def _sound(at: Viewpoint) -> str:
    if at.state.status is Status.FINISHED and at.state.winner:
        return "lose" if at.you is at.state.winner.other else "fanfare"
    if at.shown.outcome and not at.state.ruling:
        return "lose" if at.you is at.shown.outcome.winner.other else "win"
    return "move" if at.shown.moves else "lay"


def _last_acted(at: Viewpoint, remarks: Sequence[Remark]) -> str:
    seq = at.state.acted_by(at.you) if at.you else max(at.state.acted)
    return f"{seq} {''.join(each.id for each in remarks if each.seat is at.you and each.is_reaction)}"
