"""The API for making, playing and following matches."""
