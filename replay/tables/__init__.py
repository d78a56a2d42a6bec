"""Logs as typed tables, the same for every game. docs/tables.md describes them."""
