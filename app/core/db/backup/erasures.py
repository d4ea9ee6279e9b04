"""The ids of all that was erased for good, in a file outside the database, so that no restore brings it back."""

import logging
import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from app.core.db import private_files
from app.core.db.database import Database
from app.core.db.errors import cause_of

log = logging.getLogger("watch")


class ErasedKind(StrEnum):
    PLAYER = "player"
    GROUP = "group"
    MATCH = "match"


class Erased(NamedTuple):
    kind: ErasedKind
    id: str


def list_of(database: Database, folder: Path | None = None) -> Path:
    return (folder or database.home) / f"erased-{database.stem}-{database.fingerprint}.txt"


def lists_in(folder: Path) -> list[Path]:
    """Those of any database. Ids are random, so another site's do no harm."""
    return list(folder.glob("erased-*-????????.txt"))


def read(*files: Path) -> set[Erased]:
    """A line that a crash cut short names nothing."""
    lines = (line for file in files if file.exists() for line in file.read_text("ascii", "replace").splitlines())
    kinds = {kind.value: kind for kind in ErasedKind}
    parts = (line.partition(" ") for line in lines)
    return {Erased(kinds[kind], its_id) for kind, _, its_id in parts if kind in kinds and its_id}


def add(file: Path, erased: Iterable[Erased]) -> None:
    """In one write at the file's end, so that several servers need no lock."""
    if text := "".join(f"\n{kind} {its_id}" for kind, its_id in sorted(erased)):
        private_files.make_folder(file.parent)
        private_files.make_file(file)
        with file.open("ab") as listed:
            listed.write(f"{text}\n".encode("ascii", "replace"))
            listed.flush()
            os.fsync(listed.fileno())


def note(database: Database, kind: ErasedKind, ids: Iterable[str]) -> None:
    """The erasing goes on even if this fails."""
    try:
        add(list_of(database), (Erased(kind, each) for each in ids))
    except OSError as error:
        log.error("Cannot note what was erased, so a restore might bring it back: %s", cause_of(error))


def copy_to(database: Database, folder: Path) -> None:
    """Keep the list with the backups too, in case they outlive the database's disk."""
    if (there := list_of(database, folder)) != list_of(database):
        add(there, read(list_of(database)) - read(there))
