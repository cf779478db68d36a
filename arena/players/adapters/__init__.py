"""Bots that were written for other engines, as Arena's own."""
