"""What a pontoon bot imports from arena."""
