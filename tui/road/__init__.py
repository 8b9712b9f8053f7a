"""The road: a run through seven houses on one purse."""
