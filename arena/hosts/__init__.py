"""The ways to call a bot: as Python, compiled, or in a sandbox."""
