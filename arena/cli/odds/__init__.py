"""`arena odds GAME`: a module for each game, with a function `odds`."""
