"""Makes plain bots' views a batch at a time, with the fields that they read already in place."""
