"""A competition for a class or a club."""
