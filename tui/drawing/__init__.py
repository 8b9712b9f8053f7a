"""Lines, inks, layout, dice and charts. Nothing here knows a game or a session."""
