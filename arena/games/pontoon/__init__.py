"""The game of pontoon."""
