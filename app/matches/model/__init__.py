"""A match as plain values: its terms, its log, the state that the log adds up to, and who may add what.

Nothing here waits, stores or reads a clock.
"""
