"""Replies to a given bot: exact, learned, local or evolved."""
