"""What a game's board must supply, and the parts that boards share."""
