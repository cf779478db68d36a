"""The master program: tables, seeds and workers. It knows no game by name."""
