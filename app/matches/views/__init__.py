"""What a match's page shows to one viewer."""
