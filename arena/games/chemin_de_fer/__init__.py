"""Chemin-de-fer: baccarat in which the player and the banker have choices."""
