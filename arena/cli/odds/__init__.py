"""`arena odds`, with a module for each game."""
