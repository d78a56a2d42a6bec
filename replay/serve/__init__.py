"""Playing in a browser. The page holds no rule: each click is put to the game."""
