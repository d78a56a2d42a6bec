"""What marks a log as imported, and the names that its readers rely on."""

from pathlib import Path
from typing import Any

from ...events.setup import Setup, TraitSpec

VASSAL = "vassal"
"""Stands for the game, and for the source of its dice."""
REMOVED = "removed"
"""The place of a piece that was deleted."""
OFF_MAP = "off-map"
SOMEONE = "someone"
"""The author of a step that names none."""

STEP, JOIN = "step", "join"
"""What an `Asked` opens: a step of a VASSAL log, or the gap between two files."""
UNDO, DISCONTINUITY = "undo", "discontinuity"
"""The kinds of ruling, which are all that audit can report."""

BOARDS = "boards"
TRAITS = {
    BOARDS: TraitSpec("map", "bookkeeping", None),
    **dict.fromkeys(
        ("map", "x", "y", "deck", "hex", "images"), TraitSpec("piece", "bookkeeping", None)
    ),
    # The player or side that masked or hid a piece, and so may still look at it.
    "keeper": TraitSpec("piece", "bookkeeping", None),
    "level": TraitSpec("piece", "bookkeeping", 0),
    "shown": TraitSpec("piece", "status", None),
    "state": TraitSpec("piece", "status", None),
    "facing": TraitSpec("piece", "status", 0),
    "masked": TraitSpec("piece", "status", False),
    "hidden": TraitSpec("piece", "status", False),
}
PIECE_TRAITS = [name for name, spec in TRAITS.items() if spec.on == "piece"]
STATE_SEPARATOR = "; "


def is_vassal_file(path: Path) -> bool:
    """By its name or, as old ones are named .log and .sav, by being a ZIP archive."""
    if path.suffix.lower() in (".vlog", ".vsav", ".vmod"):
        return True
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except (OSError, ValueError):
        return False


def is_imported(setup: Setup) -> bool:
    return setup.game == VASSAL


def source_of(setup: Setup) -> dict[str, Any]:
    """How many steps and opening pieces there were, and the files that they came from."""
    return {**setup.rules, "files": list(setup.charts.get("files", {}).values())}
