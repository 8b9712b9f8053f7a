"""What the screens draw around a board: overlays, the log and the timeline."""
