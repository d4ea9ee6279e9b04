"""How a class gets in: its tablets and projector, and its pupils' cards and secret pictures."""
