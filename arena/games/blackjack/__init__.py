"""The game of blackjack."""
