"""The full-screen app at this keyboard: the lobby, and the way between screens."""
