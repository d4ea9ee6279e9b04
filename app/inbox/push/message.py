"""What a push says. `static/js/notifier.js` shows it."""

import json
from dataclasses import replace

from app.core.languages import isolate, translations
from app.core.system import digest
from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.inbox.push.queries import DuePush
from app.inbox.words import sentence_of
from app.rules import Phrase


def item_for(owed: DuePush, items: list[Item]) -> Item | None:
    """`None` if what the push is about has left the inbox."""
    kind = Kind(owed.push.kind)
    listed = Kind.TURN if kind is Kind.REMINDER else kind
    item = next((each for each in items if (each.match_id, each.kind) == (owed.push.match_id, listed)), None)
    return item and replace(item, kind=kind)


def topic_of(owed: DuePush) -> str:
    """A push service keeps only the latest message of a topic. It learns nothing of the match from this."""
    return digest(f"{owed.push.token_hash}:{owed.push.match_id}")[:32]


def urgency_of(item: Item) -> str:
    """A dozing phone holds back all but `high`, which is for when somebody is waiting at a board right now."""
    starts_a_match = item.kind in (Kind.CHALLENGE, Kind.PAIRING) and not item.terms.days_per_move
    return "high" if starts_a_match or (item.kind is Kind.TURN and item.terms.clock) else "normal"


def content_of(owed: DuePush, item: Item, items: list[Item]) -> bytes:
    """Every try has the same `id`, by which a browser knows a retry of something that it has shown."""
    push, language = owed.push, translations(owed.to.language)
    name = item.their_name.say(language) if isinstance(item.their_name, Phrase) else isolate(item.their_name)
    content = {
        "id": f"{push.match_id}/{push.seq}/{push.kind}",
        "kind": push.kind,
        "match": push.match_id,
        "title": "Watch",
        "body": sentence_of(item, name).say(language),
        "lang": owed.to.language,
        "url": f"{owed.to.site_url}/m/{push.match_id}",
        "tag": push.match_id,
        "count": sum(each.counts for each in items),
    }
    return json.dumps(content, ensure_ascii=False).encode()
