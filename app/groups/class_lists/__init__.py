"""From a class list, as a teacher pastes or uploads it, to names for approval. Pure: no web and no database."""

from app.groups.class_lists.choices import Choice, ClassList
from app.groups.class_lists.limits import MAX_LIST_BYTES, MAX_UNPACKED_BYTES, MOST_NAMES
from app.groups.class_lists.reader import read_approved, read_class_list

__all__ = [
    "MAX_LIST_BYTES",
    "MAX_UNPACKED_BYTES",
    "MOST_NAMES",
    "Choice",
    "ClassList",
    "read_approved",
    "read_class_list",
]
