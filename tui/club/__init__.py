"""What outlasts a game: settling up, the hall of fame and the regulars."""
