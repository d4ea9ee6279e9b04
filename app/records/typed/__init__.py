"""The reader of records as people type them. `reader.py` shows its steps in order."""
