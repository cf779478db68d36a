"""Strategies for both sides at once, by counterfactual regret minimisation (CFR)."""
