"""What every screen is built from: the base app and screens, and shared widgets."""
