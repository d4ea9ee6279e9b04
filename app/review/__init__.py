"""Looking back: history, replay, the solver's review, analysis, statistics, and records in and out."""
