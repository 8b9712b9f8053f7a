"""A table shared over SSH. Nothing here is imported until one is."""
