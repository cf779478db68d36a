"""A folder a game: its rules, views and settings. Betting and pots are shared."""
