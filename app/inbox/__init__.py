"""What waits for a player, and notifying them of it. It hears of changes to matches, which know nothing of it."""
