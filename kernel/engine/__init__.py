"""Running any game's procedures: answers, dice, the log, re-runs, odds and bots."""
