"""Pontoon: blackjack among friends, with a passing deal."""
