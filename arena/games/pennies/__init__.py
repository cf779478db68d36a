"""Matching pennies, and a pattern recogniser for any game."""
