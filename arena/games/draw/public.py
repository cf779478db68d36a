"""What a draw bot imports from arena."""
