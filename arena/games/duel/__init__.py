"""The game of duel."""
