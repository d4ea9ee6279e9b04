"""A match as one viewer sees it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from app.matches import review
from app.matches.game import Game, Status
from app.matches.play import can_rematch
from app.matches.room import Presence, Remark
from app.matches.table import Table
from app.matches.table_talk import LOST_SEAT, REACTIONS, draft_of
from app.matches.terms import COMPUTER_SEAT, Opponent
from app.rules import Colour, Phase, Phrase, Round, Seat, Square, phrase
from app.web.views import words
from app.web.views.board import Board, Names, Say, Sign, board_of, layout_board, pawn_squares
from app.web.views.match.prompts import prompt_for
from app.web.views.match.side import ScoreSheet, Toolbar, score_sheet_of, takeback_seat, toolbar_of


class Card(NamedTuple):
    """The template unpacks these in order."""

    side: Literal["far", "near"]
    seat: Seat
    name: str
    about: str
    total: int
    on: Colour | None
    active: bool
    here: bool | None
    """`None` where presence means nothing: the computer, one device, or oneself."""
    clock_ms: int | None
    running: bool
    says: str | None


class TableView(NamedTuple):
    table: Table
    game: Game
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
    remark: Remark | None
    lost_seat: bool
    """Whether a visitor has just said that the opponent's seat is theirs."""


def view_of(
    table: Table,
    held: Seat | None,
    say: Say,
    presence: Presence,
    remark: Remark | None,
    now_ms: int,
    picked: Square | None = None,
) -> TableView:
    game = table.game
    status, to_act = game.status, game.to_act
    playing = status is Status.PLAYING
    local = game.terms.opponent is Opponent.LOCAL
    seat, you = ((to_act or held) if local and held else held), (None if local else held)
    names = {each: say(table.name(each)) for each in Seat}
    if not game.joined:
        names[Seat.PINK] = say(phrase("Your friend"))
    index = round_on_show(game, held)
    shown = game.match.rounds[index]
    current = shown is game.match.current
    laying = current and seat is not None and game.layer is seat
    acting = laying or (current and seat is not None and to_act is seat)

    if laying:
        board = layout_board(draft_of(table), picked)
    else:
        hint = [] if game.hint is None else [game.hint]
        signs = {Sign.LEGAL: game.legal, Sign.RISKY: game.warnings, Sign.BEST: hint} if acting else None
        board = board_of(shown, names, signs)

    prompt = prompt_for(game, shown, names, you, acting)
    heading, advice = say(prompt.heading), " ".join([say(line) for line in prompt.lines])
    news = _news(game, shown, names)
    told = (news and say(news), heading if heading.endswith("!") else heading + ".", shown.outcome and advice)
    announcement = " ".join([sentence for sentence in told if isinstance(sentence, str)])
    standing, calling = pawn_squares(shown), you is not None and to_act is you
    lost_seat = remark is not None and remark.name == LOST_SEAT and you is remark.seat.other

    def card(side: Literal["far", "near"], each: Seat) -> Card:
        square = standing.get(each)
        on = shown.position.layout[square] if shown.position and square is not None else None
        clocks = game.clocks if current else game.past_clocks
        apart = game.terms.opponent is Opponent.FRIEND and game.joined and each is not held
        return Card(
            side,
            each,
            names[each],
            _about(say, on, shown.starter is each, each is you, game.terms.level if each is COMPUTER_SEAT else None),
            game.match.total(each),
            on,
            active=current and to_act is each,
            here=presence.here(each) if apart else None,
            clock_ms=clocks.left(each, now_ms) if clocks else None,
            running=clocks is not None and clocks.running is each,
            says=say(REACTIONS[remark.name]) if remark and remark.seat is each and remark.name in REACTIONS else None,
        )

    near, takeback = you or Seat.ORANGE, takeback_seat(game, held)
    return TableView(
        table,
        game,
        status,
        seat,
        names,
        index + 1,
        shown,
        board,
        (card("far", near.other), card("near", near)),
        toolbar_of(table, held, names, current, takeback),
        score_sheet_of(table, names, index + 1),
        _title(say, names[Seat.ORANGE], names[Seat.PINK] if game.joined else None, calling),
        heading,
        advice,
        announcement,
        laying,
        picked,
        acting,
        calling=calling,
        newcomer=held is not Seat.ORANGE and index == 0 and playing and not any(table.earlier),
        sound=_sound(shown, you),
        undo_seat=takeback if local else None,
        has_choices=laying or not playing or lost_seat or shown.outcome is not None or _has_asides(game),
        reviewable=shown.outcome is not None and review.reviewable(game, index),
        can_rematch=not playing and held is not None and can_rematch(table),
        watching=presence.watching,
        remark=remark,
        lost_seat=lost_seat,
    )


@lru_cache(maxsize=1024)
def _title(say: Say, orange: str, pink: str | None, calling: bool) -> str:
    if pink is None:
        return say(phrase("Invite a friend"))
    if calling:
        return say(phrase("Your turn: %(orange)s and %(pink)s", orange=orange, pink=pink))
    return say(phrase("%(orange)s and %(pink)s", orange=orange, pink=pink))


def round_on_show(game: Game, held: Seat | None) -> int:
    """A round's final position stays until the player goes on. Spectators go on with the first player who does."""
    last = len(game.match.rounds) - 1
    if game.status is not Status.PLAYING:
        return last
    if held:
        return min(game.seen_by(held), last)
    followed = game.seen_by(Seat.ORANGE) if game.terms.opponent is Opponent.COMPUTER else max(game.seen)
    return max(min(followed, last), last - 1)


@lru_cache(maxsize=1024)
def _about(say: Say, on: Colour | None, starts: bool, is_you: bool, level: int | None) -> str:
    if on:
        doing = phrase("on %(colour)s", colour=on.word)
    else:
        doing = phrase("first to play") if starts else phrase("second to play")
    if is_you:
        return say(phrase("you, %(doing)s", doing=doing))
    return say(phrase("level %(level)s, %(doing)s", level=level, doing=doing) if level else doing)


def _has_asides(game: Game) -> bool:
    return any((game.offer, game.declined, game.idle, game.took_back, game.hint is not None))


def _news(game: Game, shown: Round, names: Names) -> Phrase | None:
    if game.took_back:
        return phrase("%(name)s took a move back.", name=names[game.took_back])
    if shown.phase is Phase.PLACE and not shown.moves:
        return phrase("The tiles are laid.")
    played_out = shown.outcome is None or (shown.position is not None and shown.position.ending is not None)
    return words.last_move(shown, names) if played_out else None


def _sound(shown: Round, you: Seat | None) -> str:
    if shown.outcome:
        return "lose" if you is shown.outcome.winner.other else "win"
    return "move" if shown.moves else "lay"
