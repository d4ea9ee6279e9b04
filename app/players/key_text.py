"""A key as people see it: five made-up words, which read the same way in English and Spanish."""

import hashlib
import unicodedata
from itertools import product
from urllib.parse import unquote

from app.core.system import CHANCE

WORDS_IN_A_KEY = 5
LETTERS_IN_A_KEY = 4 * WORDS_IN_A_KEY
_CONSONANTS, _VOWELS = "bdfgjkmnprstvz", "aeiou"
_UNFIT = """
    baba bobo boba bozo dago dike diko fago faka faku fart fuka fuke fuki fuko fuku gaga gaza goko jeta joda jode jodi
    jodo joto kaga kage kago kaka kike kiki kika koka koko kojo koje kono kuka kuko kuso mama mame mamo mata mate mato
    meko memo mera moko moro muda nabo nazi nega nego niga nige nigi nigo nude nudo paja paji paki pedo pene peni pepe
    pija pijo pipi pisa pito popo poto puke puna pusi puta pute puti puto rabo raja rape sado semi sida sofa suka suke
    teta teto tita titi vagi zeta zora zoro
"""
"""Those that are, or sound like, something that a child should not be handed."""
WORDS = tuple(sorted(set(map("".join, product(_CONSONANTS, _VOWELS, repeat=2))) - set(_UNFIT.split())))
_MISREAD = str.maketrans("01l52", "oiisz")
_STRETCH = 5000
"""Rounds of PBKDF2, so that a stolen backup does not give keys up to a fast search."""


def new_key() -> str:
    return "-".join(CHANCE.choice(WORDS) for _ in range(WORDS_IN_A_KEY))


def letters_of(typed: str) -> str:
    """Without case, accents, spaces or dashes. The whole address from a card's QR code is read too."""
    plain = unicodedata.normalize("NFKD", unquote(typed[:1000]).rpartition("#")[2]).lower()
    return "".join(char for char in plain if char.isalnum()).translate(_MISREAD)


def key_hash(typed: str) -> str:
    """All that is stored of a key. It takes a few milliseconds. A key is found by it, so all share one salt."""
    return hashlib.pbkdf2_hmac("sha256", letters_of(typed).encode(), b"watch key", _STRETCH).hex()
