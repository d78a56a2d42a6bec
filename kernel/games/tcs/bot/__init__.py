"""The greedy bot. It thinks of orders, the best first, and gives the first that is legal."""

from .answers import greedy

__all__ = ["greedy"]
