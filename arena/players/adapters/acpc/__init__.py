"""Programs and game files of the Annual Computer Poker Competition (ACPC)."""
