"""The bot API, and how bots are found, loaded and compiled."""
