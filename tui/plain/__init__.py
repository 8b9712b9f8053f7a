"""Reading and writing lines of text, for screen readers, pipes and small terminals."""
