"""Ship, Captain and Crew at the table."""
