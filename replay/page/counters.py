"""A counter's face, from its traits. It is centred on the origin."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from ...events.setup import Scalar, Setup
from ...projections.board import Piece
from . import legend
from .legend import Livery
from .svg import fitted, group, tag, width_of
from .symbols import size_mark, symbol

_ROUNDED = "M-18-21h36q3 0 3 3v36q0 3-3 3h-36q-3 0-3-3v-36q0-3 3-3z"
_CLIPPED = "M-16-21h32l5 5v32l-5 5h-32l-5-5v-32z"
_EDGE, _DARK, _LIGHT = "#1b1a18", "#17191c", "#fbf7ea"

_FEET = (("attack", "defense", "movement"), ("fire", "range", "movement", "move"))
"""The figures along the foot of a counter. A game has the first row whose first trait it has."""
_FLANK = ("morale", "range", "defense")
"""Smaller, left of the symbol, unless they are in the foot or are nought."""
_FORMATIONS = ("formation", "battalion")
_BACKS = ("reduced", "flipped")
"""A counter that is turned over has a band behind its figures."""
_WEAPONS = {"red": "#ff5a4a", "yellow": "#ffe14a", "blue": "#4aa3ff", "white": "#fff"}
_UNMARKED = {*_BACKS, *_FORMATIONS, "division", "arrives", "rally"}
_ATTACHED = {"leader", "hero", "weapon", "transport"}

_MOST_BADGES = 3
_ALARMS = legend.by_word(
    {
        "suppressed paralyzed disrupted dg disorganized routed pinned": "#f7d23e",
        "friction fatigue ewp jammed lost losses unsupplied isolated": "#ffa552",
        "dug entrenched": "#d2b486",
        "masked hidden": "#cdbbf0",
    }
)


class Counters:
    def __init__(self, setup: Setup) -> None:
        self._specs = specs = setup.traits
        self._liveries = legend.liveries(setup.sides)
        numbers = [n for n, it in specs.items() if it.role == "printed" and type(it.default) is int]
        self._foot = next((it for it in _FEET if it[0] in specs), numbers[:3])

    def face(self, piece: Piece) -> str:
        """A piece with no `type` is a chit, and shows its name."""
        livery, traits = self._liveries.get(piece.side, legend.NOBODY), piece.traits
        outline = _CLIPPED if livery.is_dark else _ROUNDED
        colour = legend.card(livery, _word(traits, "nation"))
        # `opacity` would make each counter a layer that the browser must compose.
        card = (
            tag("path", d=outline, fill="#0006", transform="translate(1.3 1.8)"),
            tag("path", d=outline, fill=colour, stroke=_EDGE, stroke_width=0.8),
            tag("path", d="M-19.8 15v-30M-15-19.8h30", stroke="#ffffff59", fill="none"),
        )
        is_unit = _word(traits, "type") not in ("", "chit")
        printing = self._unit(piece, livery, colour) if is_unit else _chit(piece)
        return group((*card, *printing), fill=livery.ink, font_weight="bold", text_anchor="middle")

    def badges(self, piece: Piece) -> str:
        """The status markers, as tabs down the counter's right edge."""
        marked = [
            (name, value)
            for name, value in piece.traits.items()
            if self._specs[name].role in ("status", "secret")
            and value != self._specs[name].default
            and name not in _UNMARKED
        ]
        marked.sort(key=lambda it: legend.look_up(_ALARMS, it[0]) is None)
        tabs = [(_abbreviated(*it), legend.look_up(_ALARMS, it[0])) for it in marked]
        if len(tabs) > _MOST_BADGES:
            tabs[_MOST_BADGES - 1 :] = [(f"+{len(tabs) - _MOST_BADGES + 1}", None)]
        drawn = (_tab(label, colour, -12 + 9.4 * row) for row, (label, colour) in enumerate(tabs))
        return group(drawn, font_weight="bold", text_anchor="middle", fill=_DARK)

    def _unit(self, piece: Piece, livery: Livery, card: str) -> Iterator[str]:
        traits = _face_up(piece.traits)
        yield fitted(piece.id, 0, -13.4, 7, 33)
        ink, fill = livery.ink, card
        if formation := _word(traits, *_FORMATIONS):
            ink, fill = _DARK, legend.formation_colour(formation)
        drawn = symbol(_word(traits, "type"), ink, fill)
        yield group([drawn], transform="translate(0 -.4) scale(.92)")
        if size := size_mark(_word(traits, "size", "echelon")):
            yield fitted(size, 0, -7.6, 5.2, 20)
        flank = [str(traits[it]) for it in _FLANK if it not in self._foot and traits.get(it)]
        if weapon := _word(traits, "color"):
            look = {"fill": _WEAPONS.get(weapon, _DARK), "stroke": _EDGE, "stroke_width": 0.5}
            yield tag("circle", cx=-15.5, cy=-4.4, r=2.8, **look)
        for row, figure in enumerate(flank[:2], bool(weapon)):
            yield fitted(figure, -15.5, -1.5 + 7.2 * row, 7, 9)
        figures = "-".join(str(traits[it]) for it in self._foot if traits.get(it) is not None)
        is_turned = any(map(traits.get, _BACKS))
        if is_turned:
            yield tag("path", d="M-20.6 7.6h41.2v8.4l-2.4 2.4h-36.4L-20.6 16z", fill=livery.ink)
        yield fitted(figures, 0, 17, 11, 35, fill=card if is_turned else None)


def level(piece: Piece) -> int:
    """What is only attached to a unit lies under it."""
    return -(_word(piece.traits, "kind", "type") in _ATTACHED)


def _face_up(traits: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """`reduced_attack` stands in for `attack` when reduced, as `column_fire` does in that mode."""
    shown = dict(traits)
    for state in (*filter(traits.get, _BACKS), _word(traits, "mode")):
        for name, value in traits.items():
            if name.startswith(f"{state}_") and value is not None:
                shown[name.removeprefix(f"{state}_")] = value
    return shown


def _word(traits: Mapping[str, Scalar], *names: str) -> str:
    return str(next(filter(None, map(traits.get, names)), ""))


def _chit(piece: Piece) -> Iterator[str]:
    lines = wrap(piece.name or piece.id, 9, break_long_words=False)[:4]
    for row, line in enumerate(lines):
        yield fitted(line, 0, 7 + 8.6 * (row - len(lines) / 2), 7.6, 36)


def _abbreviated(name: str, value: Scalar) -> str:
    """`F2` for a friction of 2, `SUP` for suppressed, and `COL` for a mode of column."""
    if type(value) is int:
        return f"{name if len(name) == 2 else name[0]}{value}".upper()
    word = value if isinstance(value, str) and value.isalpha() and value.islower() else name
    return ("" if value else "no ") + word[:3].upper()


def _tab(label: str, colour: str | None, y: float) -> str:
    width = min(width_of(label, 7.4) + 3, 16.0)
    look = {"fill": colour or _LIGHT, "stroke": _EDGE, "stroke_width": 0.6}
    box = tag("rect", x=11, y=y, width=width, height=9, rx=2, **look)
    return box + fitted(label, 11 + width / 2, y + 7.1, 7.2, width - 2)
