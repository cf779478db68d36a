"""The game of pennies."""
