"""Learns the banker's table by simulated play."""
