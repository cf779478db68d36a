"""The exact reply over whole ranges (Johanson and others, 2011), on the last streets of sampled boards."""
