"""Turns a bot's marked methods into C functions."""
