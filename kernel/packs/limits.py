"""How large a pack may be. docs/positions.md states these, and each is checked before the work."""

MAX_BYTES = 64 << 20
"""Of a text file or a workbook, and of all that a workbook expands to."""
MAX_TOML_BYTES = 1 << 20
MAX_NESTING = 16
"""Of TOML's arrays and tables."""
MAX_LAYERS = 16
"""Of files that extend one another."""

MAX_ROWS = 100_000
MAX_COLUMNS = 256
MAX_LINES = 1 << 20
"""With the empty ones, of which a spreadsheet may save as many as it has."""
MAX_LINE = 100_000
"""In characters."""

MAX_HEXES = 50_000
MAX_PIECES = 10_000
MAX_SHEETS = 64
MAX_OFFSET = 2_000
"""Of a mapsheet, in lines or half hexes."""
