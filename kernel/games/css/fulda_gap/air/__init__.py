"""Chapter 29: the air game, helicopters and downed pilots."""
