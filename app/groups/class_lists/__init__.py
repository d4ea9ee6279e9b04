"""From a class list, as a teacher pastes or uploads it, to names for approval. No web, no database and no files."""

from app.groups.class_lists.choices import Choice, ClassList, LeftOut, Why
from app.groups.class_lists.limits import MAX_LIST_BYTES, MOST_NAMES
from app.groups.class_lists.reader import read_approved, read_class_list

__all__ = ["MAX_LIST_BYTES", "MOST_NAMES", "Choice", "ClassList", "LeftOut", "Why", "read_approved", "read_class_list"]
