"""What is derived from finished games: the ledger, standings, feats and the hall of fame."""
