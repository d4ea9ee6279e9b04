"""A match as one viewer sees it."""

from dataclasses import dataclass
from functools import lru_cache

from app.matches.model.rematches import can_rematch
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState, Status
from app.matches.remarks import LOST_SEAT, Remark
from app.matches.watching import Presence
from app.rules import Phase, Phrase, Round, Seat, Square, phrase
from app.study import review
from app.web.views import words
from app.web.views.board import Board, Names, Say, Sign, board_of, layout_board
from app.web.views.match.cards import Card, cards_of
from app.web.views.match.prompts import prompt_for
from app.web.views.match.side import ScoreSheet, Toolbar, score_sheet_of, takeback_seat, toolbar_of


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchView:
    match: SeatedMatch
    state: MatchState
    status: Status
    seat: Seat | None
    """The viewer's. On one device, that of the player whose turn it is."""
    names: Names
    number: int
    """Of the round on show, which is a finished one until the viewer goes on."""
    shown: Round
    board: Board
    cards: tuple[Card, Card]
    toolbar: Toolbar
    sheet: ScoreSheet
    title: str
    heading: str
    advice: str
    announcement: str
    laying: bool
    picked: Square | None
    acting: bool
    calling: bool
    """Whether the match is waiting for this viewer, which the tab's title and icon say."""
    newcomer: bool
    """Whether the viewer came by a link and is in the first round, and so may never have met the game."""
    sound: str
    undo_seat: Seat | None
    """On one device, whose move "Take back" undoes."""
    has_choices: bool
    reviewable: bool
    can_rematch: bool
    watching: int
    lost_seat: bool
    """Whether a visitor has just said that the opponent's seat is theirs."""


def view_of(
    match: SeatedMatch,
    held: Seat | None,
    say: Say,
    *,
    presence: Presence,
    remark: Remark | None,
    now_ms: int,
    picked: Square | None = None,
) -> MatchView:
    state = match.state
    status, to_act = state.status, state.to_act
    playing = status is Status.PLAYING
    local = state.terms.on_one_device
    seat, you = ((to_act or held) if local and held else held), (None if local else held)
    names = {each: say(match.name(each)) for each in Seat}
    if not state.joined:
        names[Seat.PINK] = say(phrase("Your friend"))
    index = round_on_show(state, held)
    shown = state.rounds[index]
    current = shown is state.round
    laying = current and seat is not None and state.to_lay is seat
    acting = laying or (current and seat is not None and to_act is seat)

    if laying:
        board = layout_board(match.draft, picked)
    else:
        hint = [] if state.hint is None else [state.hint]
        signs = {Sign.LEGAL: state.legal, Sign.RISKY: state.warnings, Sign.BEST: hint} if acting else None
        board = board_of(shown, names, signs)

    prompt = prompt_for(state, shown, names, you, acting)
    heading, advice = say(prompt.heading), " ".join([say(line) for line in prompt.lines])
    news = _news(state, shown, names)
    told = (news and say(news), heading if heading.endswith("!") else heading + ".", shown.outcome and advice)
    announcement = " ".join([sentence for sentence in told if isinstance(sentence, str)])
    calling = you is not None and to_act is you
    lost_seat = remark is not None and remark.name == LOST_SEAT and you is remark.seat.other

    takeback = takeback_seat(state, held)
    return MatchView(
        match=match,
        state=state,
        status=status,
        seat=seat,
        names=names,
        number=index + 1,
        shown=shown,
        board=board,
        cards=cards_of(state, shown, you, names, say, presence=presence, remark=remark, now_ms=now_ms),
        toolbar=toolbar_of(match, held, names, current, takeback),
        sheet=score_sheet_of(match, names, index + 1),
        title=_title(say, names[Seat.ORANGE], names[Seat.PINK] if state.joined else None, calling),
        heading=heading,
        advice=advice,
        announcement=announcement,
        laying=laying,
        picked=picked,
        acting=acting,
        calling=calling,
        newcomer=held is not Seat.ORANGE and index == 0 and playing and not any(match.earlier),
        sound=_sound(shown, you),
        undo_seat=takeback if local else None,
        has_choices=laying or not playing or lost_seat or shown.outcome is not None or _has_asides(state),
        reviewable=shown.outcome is not None and review.reviewable(state, index),
        can_rematch=not playing and held is not None and can_rematch(match),
        watching=presence.watching,
        lost_seat=lost_seat,
    )


@lru_cache(maxsize=1024)
def _title(say: Say, orange: str, pink: str | None, calling: bool) -> str:
    if pink is None:
        return say(phrase("Invite a friend"))
    if calling:
        return say(phrase("Your turn: %(orange)s and %(pink)s", orange=orange, pink=pink))
    return say(phrase("%(orange)s and %(pink)s", orange=orange, pink=pink))


def round_on_show(state: MatchState, held: Seat | None) -> int:
    """A round's final position stays until the player goes on. Spectators go on with the first player who does."""
    last = len(state.rounds) - 1
    if state.status is not Status.PLAYING:
        return last
    if held:
        return min(state.seen_by(held), last)
    followed = state.seen_by(Seat.ORANGE) if state.terms.computer_seat else max(state.seen)
    return max(min(followed, last), last - 1)


def _has_asides(state: MatchState) -> bool:
    return any((state.offer, state.declined, state.idle, state.took_back, state.hint is not None))


def _news(state: MatchState, shown: Round, names: Names) -> Phrase | None:
    if state.took_back:
        return phrase("%(name)s took a move back.", name=names[state.took_back])
    if shown.phase is Phase.PLACE and not shown.moves:
        return phrase("The tiles are laid.")
    played_out = shown.outcome is None or (shown.position is not None and shown.position.ending is not None)
    return words.last_move(shown, names) if played_out else None


def _sound(shown: Round, you: Seat | None) -> str:
    if shown.outcome:
        return "lose" if you is shown.outcome.winner.other else "win"
    return "move" if shown.moves else "lay"
