"""`arena learn`, with a module for each game."""
