"""The game of chemin-de-fer."""
