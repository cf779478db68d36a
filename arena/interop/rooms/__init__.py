"""Poker rooms' hand histories, read into the fields of PHH."""
