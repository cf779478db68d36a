"""Hold'em under house rules: other hole cards, a discard, a shorter deck, or a twist."""
