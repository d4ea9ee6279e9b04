"""The commands for looking after a site's players, matches and groups. Servers may keep running."""
