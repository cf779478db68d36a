"""What a chemin-de-fer bot imports from arena."""
