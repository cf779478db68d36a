"""What house rules add to a hand of hold'em or brag: decisions that aren't bets, and a user's twist."""
