"""Hex grids: numbering, sheets and exact integer geometry."""
