"""The saved sessions: finding, opening, telling and mending them."""
