"""The patterns and emblems that terrain is drawn with."""

from collections.abc import Iterable

from .svg import tag

_TREE = '<circle cx="{}" cy="{}" r="{}" fill="#7ea463" stroke="#668d50" stroke-width=".7"/>'
_WOOD = ((7, 7, 5), (14, 11, 4), (29, 6, 4), (22, 22, 5), (7, 27, 4), (35, 18, 3), (32, 33, 4))


def _ink(outline: str, colour: str, width: float = 1) -> str:
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


_PATTERNS = {
    "stipple": (26, _ink("M4 5h2M17 9h2M9 17h2M21 21h2", "#a8935a", 1.4)),
    "hillocks": (44, _ink("M3 13q7-9 14 0M13 10q5-5 10 2M23 35q8-10 16 0", "#96793f", 1.1)),
    "peaks": (
        48,
        _ink("M2 20l9-14 9 14M15 12l4-5 8 13M24 44l10-15 10 15M34 29l1 9", "#66513a", 1.2),
    ),
    "trees": (40, "".join(_TREE.format(*it) for it in _WOOD)),
    "orchard": (12, '<circle cx="6" cy="6" r="2" fill="#7c9f5b"/>'),
    "rows": (10, _ink("M2 1v5M7 5v5", "#8b8f4c", 1.2)),
    "tufts": (28, _ink("M7 10l-2-4M8 10V5M9 10l2-4M21 24l-2-4M22 24v-5M23 24l2-4", "#9a7a80", 0.9)),
    "reeds": (30, _ink("M2 11h13M8 9V4M6 9L4 5M10 9l2-4M17 26h11M22 24v-5M20 24l-2-3", "#4f8a8b")),
    "waves": (56, _ink("M6 14q4-4 8 0t8 0M32 42q4-4 8 0t8 0", "#7fb0cf")),
    "hatching": (8, _ink("M-1 1l2-2M0 8l8-8M7 9l2-2", "#5b504880", 1.2)),
}
_ROOFS = '<path d="{}" fill="{}" stroke="#f4eeda" stroke-width=".7" transform="rotate({})"/>'
_EMBLEMS = {
    "city": _ROOFS.format(
        "M-22-9h9v8h-9zM-11-20h10v9h-10zM-11-9h10v8h-10zM1-22h8v11H1zM1-9h12v8H1zM11-18h7v7h-7z"
        "M15-9h8v8h-8zM-24 1h11v8h-11zM-11 1h10v11h-10zM1 1h8v8H1zM11 1h11v10H11zM-10 14h9v7h-9z"
        "M1 11h8v11H1zM11 13h6v5h-6zM-19 11h6v6h-6zM-19-16h6v5h-6z",
        "#75655c",
        -14,
    ),
    "town": _ROOFS.format(
        "M-13-8h7v7h-7zM-4-13h7v12h-7zM5-7h9v6H5zM-11 1h9v6h-9zM0 1h6v11H0zM8 1h6v6H8z",
        "#94584a",
        12,
    ),
    "village": _ROOFS.format("M-10-6h7v5h-7zM0-9h5v7H0zM-6 2h5v6h-5zM3 1h8v5H3z", "#94584a", -20),
    "pass": _ink("M-11-9q11 8 22 0M-11 9q11-8 22 0", "#3d2f1f", 2.2),
    "airfield": _ink("M-16 9L16-9M-10-11L12 12", "#6b665e", 4),
    "fort": '<path d="M-9-9l9 3 9-3-3 9 3 9-9-3-9 3 3-9z" fill="#ddd3bd" stroke="#4a4238"/>',
    "star": '<path d="M0-10l3 7h7l-5 5 2 8-7-4-7 4 2-8-5-5h7z" fill="#e8b830" stroke="#6d5410"/>',
    "lookout": '<path d="M0-8l8 14H-8z" fill="#f4eeda" stroke="#4a4238" stroke-width="1.4"/>',
    "barrier": _ink("M-11 0h22", "#b5332b", 5) + _ink("M-7 0h4M3 0h4", "#f4eeda", 3.4),
    "spot": '<circle r="5" fill="#f4eeda" stroke="#4a4238" stroke-width="1.4"/>',
}


def definitions(names: Iterable[str]) -> str:
    """Those named, to be used as `#hl-NAME`."""
    return tag("defs", *map(_definition, sorted(set(names) - {""})))


def _definition(name: str) -> str:
    if name in _EMBLEMS:
        return tag("g", _EMBLEMS[name], id=f"hl-{name}")
    size, drawing = _PATTERNS[name]
    tile = {"width": size, "height": size, "patternUnits": "userSpaceOnUse"}
    return tag("pattern", drawing, id=f"hl-{name}", **tile)
