"""What waits for a player, and calling them to it. It hears of changes to matches, which know nothing of it."""
