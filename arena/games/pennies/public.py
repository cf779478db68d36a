"""What a pennies bot imports from arena."""
