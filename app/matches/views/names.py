"""Names as they are shown: two that read the same are told apart."""

from app.matches.model.log import Forfeit
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Ruling
from app.players.names import pair_of_names
from app.rules import Phrase, Seat, phrase
from app.web.board.cells import Names, Say


def why_given_up(name: str, is_you: bool, forfeit: Forfeit | None) -> Phrase:
    if forfeit is Forfeit.LEADER:
        return phrase("The group's leader decided the match.")
    if forfeit is Forfeit.DEADLINE:
        late = phrase("%(name)s did not move before the deadline.", name=name)
        return phrase("You did not move before the deadline.") if is_you else late
    return phrase("You gave up the match.") if is_you else phrase("%(name)s gave up the match.", name=name)


def names_in(match: SeatedMatch, say: Say) -> Names:
    pink = match.name(Seat.PINK) if match.state.joined or match.names[Seat.PINK] else phrase("Your friend")
    return pair_of_names(say(match.name(Seat.ORANGE)), say(pink), say)


def why_ruled(ruling: Ruling, loser: str | None) -> Phrase:
    if ruling is Ruling.SET:
        return phrase("The group's leader decided the match.")
    if ruling is Ruling.CORRECTED:
        return phrase("The group's leader corrected the result.")
    return phrase("%(name)s did not stay to finish it.", name=loser) if loser else phrase("Neither player stayed.")
