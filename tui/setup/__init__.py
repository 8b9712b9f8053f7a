"""Setting up a table: the draft, the form that fills it in, variants and characters."""
