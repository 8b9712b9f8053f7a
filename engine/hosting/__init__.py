"""The pure part of hosting a table: what it awaits, who may ask what, and what each is told."""
