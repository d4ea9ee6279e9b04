"""A tournament as plain values: who meets whom next, and who is ahead.

Nothing here waits, stores, reads a clock or draws lots.
"""
