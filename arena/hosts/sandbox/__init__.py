"""Runs strangers' bots in confined processes of their own."""
