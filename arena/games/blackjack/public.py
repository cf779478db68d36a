"""What a blackjack bot imports from arena."""
