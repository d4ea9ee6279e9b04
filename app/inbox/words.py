"""One sentence for each thing in an inbox, for the home page and for a push alike."""

from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.matches.remarks import REACTIONS
from app.rules import Phrase, phrase


def sentence_of(item: Item, name: str) -> Phrase:
    """`name` is the opponent's, ready to put in a sentence."""
    match item.kind:
        case Kind.TURN:
            return phrase("Your turn against %(name)s", name=name)
        case Kind.PAIRING:
            return phrase("Your match against %(name)s has begun", name=name)
        case Kind.REMINDER:
            return phrase("Your time to move against %(name)s is nearly up", name=name)
        case Kind.CHALLENGE if item.stranger:
            return phrase("Someone new, called %(name)s, challenges you through your link", name=name)
        case Kind.CHALLENGE:
            return phrase("%(name)s challenges you", name=name)
        case Kind.TAKEBACK:
            return phrase("%(name)s asks to take a move back", name=name)
        case Kind.REMATCH:
            return phrase("%(name)s wants a rematch", name=name)
        case Kind.DECLINED:
            return phrase("%(name)s cannot play this time", name=name)
        case Kind.REACTION:
            return phrase("%(name)s says: %(words)s", name=name, words=REACTIONS[item.reaction or ""])
        case Kind.FINISHED if item.stopped:
            return phrase("Your match with %(name)s was stopped", name=name)
        case Kind.FINISHED if item.winner is item.seat:
            return phrase("You won the match against %(name)s", name=name)
        case Kind.FINISHED if item.winner:
            return phrase("%(name)s won your match", name=name)
        case Kind.FINISHED:
            return phrase("Your match with %(name)s was a draw", name=name)
