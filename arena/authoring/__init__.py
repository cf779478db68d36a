"""Help for those who write or train bots."""
