"""VASSAL saves and logs, read into the same events as any other game. See docs/vassal.md."""
