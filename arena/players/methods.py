"""The methods by which a bot is called, and their numbers in the dealer's requests."""

METHODS = ("act", "begin", "hand_over")
ACT, BEGIN, HAND_OVER = range(len(METHODS))
HOOKS = METHODS[1:]
