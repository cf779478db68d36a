"""Strategy charts: read from files, checked, and drawn from a bot's play."""
