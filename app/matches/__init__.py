"""The rules service: one function for each thing that a player can do, and the only code that commits."""
