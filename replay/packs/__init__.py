"""Editable copies of the built-in scenarios, for those who own the game."""
