"""What every feature stands on: settings, the database, live updates and background jobs."""
