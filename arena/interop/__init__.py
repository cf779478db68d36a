"""Reads other programs' hand histories: PHH, ACPC logs and poker rooms' files."""
