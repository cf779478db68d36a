"""Decision tables that are learned by play."""
