"""Bots written for other engines and protocols."""
