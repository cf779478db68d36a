"""`arena learn GAME`: a module for each game, with a function `learn`."""
