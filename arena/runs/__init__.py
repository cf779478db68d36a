"""A checked plan, the loop that plays its jobs, and the run's folder."""
