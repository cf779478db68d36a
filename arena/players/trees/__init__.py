"""A gene whose value is a rule: its declaration, its text, and its interpreter."""
