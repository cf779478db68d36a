"""Decision tables, learned by simulated play."""
