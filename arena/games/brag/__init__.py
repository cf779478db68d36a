"""Three-card brag."""
