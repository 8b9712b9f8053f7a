"""Ship, Captain and Crew: find a 6 and a 5 in three throws, then the best crew."""
