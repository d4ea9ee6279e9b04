"""Reading one value of a record: a label, a layout, moves, a date, a number, a side or a claim."""
