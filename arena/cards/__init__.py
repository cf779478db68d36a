"""Notation, shuffles, hand rankings and exact hand quality."""
