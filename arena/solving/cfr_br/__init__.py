"""Solves heads-up hold'em against an opponent who sees through the buckets on the river."""
