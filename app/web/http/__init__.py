"""What every route shares: guards, limits, cookies, who is asking, answers, errors and monitoring."""
