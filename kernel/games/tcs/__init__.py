"""The Tactical Combat Series."""
