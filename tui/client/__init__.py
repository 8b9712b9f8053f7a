"""What the full screen and plain mode share: the curtain, narration, set-up drafts."""
