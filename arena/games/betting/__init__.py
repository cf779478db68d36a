"""What poker-like games share: turns, bets, pots, stacks and the views of them."""
