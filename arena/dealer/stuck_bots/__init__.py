"""Notices a bot that is stuck outside the sandbox, finds the line, and tells the user what to do."""
