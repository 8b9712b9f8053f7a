"""Playing at a table: its screen and that screen's parts, plain mode, and the commands."""
