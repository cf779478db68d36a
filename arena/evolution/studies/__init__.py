"""Replicates, sweeps and ablations of an evolution."""
