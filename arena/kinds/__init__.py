"""Each kind of run is one class, in a file of its own name."""
