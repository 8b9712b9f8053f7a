"""A session: its log, its roster, a game in play, and the table that moves it forward."""
