"""The API for history, records, reviews, analysis and statistics."""
