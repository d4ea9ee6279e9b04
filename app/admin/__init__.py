"""Looking after a site, and what spans every feature: forgetting, merging and a player's own data."""
