"""Any game as a PettingZoo environment. docs/learning.md describes it."""
