"""How much a file may ask of us. Each limit is above what any known game needs."""

from ...events.errors import UnusableInput

MB = 1 << 20

TEXT_MB = 512
COMMAND_MB = 32
COMMANDS = 4_000_000
NESTING = 5_000
TRAITS = 5_000
CHANGES = 3_000_000
"""One short command can move a tall stack, so a file's size does not bound its events."""
PLAYERS = 200

XML_MB = 128
XML_TAGS = 2_000_000
BOARDS = 1_000
MAP_PIXELS = 1_000_000
IMAGES_MB = 128


def check(amount: float, limit: int, what: str) -> None:
    if amount > limit:
        raise UnusableInput(f"it is over the limit of {limit:,} {what}")
