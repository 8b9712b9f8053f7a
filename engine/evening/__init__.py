"""What is derived from finished games: the ledger, standings, feats, seasons and rankings."""
