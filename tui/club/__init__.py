"""What outlasts a game: an evening's money, the tab, the club's people and their season."""
