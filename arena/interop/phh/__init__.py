"""Hand histories in PHH, and those that are converted to it."""
