"""The games. Each title is a folder with a `RULEBOOK` and a `data/game.toml`."""
