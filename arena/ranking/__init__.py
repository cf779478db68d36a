"""Tournaments: schedules, intervals and rankings."""
