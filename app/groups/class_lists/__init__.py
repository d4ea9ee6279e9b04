"""From a class list, as a teacher pastes or uploads it, to names for approval. No web, no database and no files.

`text` or `workbooks` makes `rows`. Then `headings` finds the header, `columns` the columns that hold `names`, and
`left_out` the rows that are not pupils. `reader` takes these steps in turn.
"""

from app.groups.class_lists.left_out import Why
from app.groups.class_lists.reader import Choice, ClassList, LeftOut, read_approved, read_class_list
from app.groups.class_lists.rows import MAX_LIST_BYTES, MOST_NAMES

__all__ = ["MAX_LIST_BYTES", "MOST_NAMES", "Choice", "ClassList", "LeftOut", "Why", "read_approved", "read_class_list"]
