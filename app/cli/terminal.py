"""Talking to the operator. What users have typed is shown as text, and never acts on the terminal."""

import sys
import unicodedata
from typing import Annotated, NoReturn

import typer

What = Annotated[str, typer.Argument(help="The id of a player, match or group, or the address of its page.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]

_JOINERS = "\u200c\u200d"  # scripts and emoji need these


def quoted(name: str | None) -> str:
    return f"“{_plain(name)}”" if name else "(no name)"


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(_plain(line).encode(encoding, "backslashreplace").decode(encoding))


def ask(yes: bool, *what_will_happen: str) -> None:
    say(*what_will_happen)
    if not yes:
        typer.confirm("Go on?", abort=True)


def fail(cause: str) -> NoReturn:
    sys.exit(f"watch-game: {_plain(cause)}")


def _plain(text: str) -> str:
    return "".join(char.encode("unicode_escape").decode() if _acts(char) else char for char in text)


def _acts(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
