"""Calls slow bots many at a time, and keeps their answers."""
