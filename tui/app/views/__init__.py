"""What the screens draw around a board: cards, the log and the timeline."""
