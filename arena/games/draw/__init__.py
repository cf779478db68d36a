"""The game of draw."""
