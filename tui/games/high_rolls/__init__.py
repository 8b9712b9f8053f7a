"""High Rolls at the table."""
