"""What a group makes up: the code to join it by, and the names that strangers play under."""

import unicodedata
from urllib.parse import unquote

from app.core.system import CHANCE
from app.players.key_text import WORDS

CODE_LETTERS = "CDFHJKMNPRTWXY3479"
"""No two look alike, and with no vowels they spell nothing."""
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(CHANCE.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def shown_code(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def read_code(typed: str) -> str:
    """Without case, spaces or dashes. The whole address from the QR code is read too."""
    plain = unicodedata.normalize("NFKD", unquote(typed[:1000]).rpartition("#")[2]).upper()
    return "".join(char for char in plain if char.isascii() and char.isalnum())


def generated_name() -> str:
    """It reads the same in every language."""
    return f"{CHANCE.choice(WORDS).title()} {CHANCE.randrange(100, 1000)}"
