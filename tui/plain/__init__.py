"""The same sessions as lines of text, for screen readers, pipes and small terminals."""
