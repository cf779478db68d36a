"""Learns blackjack's decision table by simulated play, and shows it."""
