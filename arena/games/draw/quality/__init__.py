"""The tables of a draw hand's quality and percentile, and the counts that they are built from."""
