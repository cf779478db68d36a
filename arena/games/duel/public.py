"""What a duel bot imports from arena."""
