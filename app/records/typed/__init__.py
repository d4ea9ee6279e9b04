"""The reader of records as people type them. `reader.py` shows its steps in order.

To accept a new word, add it to `fields/labels.py` or `fields/words.py`, in lower case without accents, with a test.
"""
