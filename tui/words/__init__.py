"""Sentences, shared by the full screen, plain mode and replay."""
