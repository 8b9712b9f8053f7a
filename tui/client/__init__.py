"""A viewer's side of a running table, in either mode: pacing, the curtain and narration."""
