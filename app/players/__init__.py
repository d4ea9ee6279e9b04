"""Who someone is: a player, their devices and their name."""
