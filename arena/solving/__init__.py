"""Best replies and equilibria: how good a bot is, and bots that are hard to beat."""
