"""Two-seat games that are small enough to be worked out exactly."""
