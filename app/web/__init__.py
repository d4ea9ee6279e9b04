"""What every route shares: dependencies, limits, errors and rendering. It knows no feature."""
