"""A counter's face, from its traits. It is centred on the origin."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from ...events.setup import Scalar, Setup
from ...projections.board import Piece
from ...projections.narrative import shown
from . import legend
from .legend import Livery
from .svg import fitted, group, tag, width_of
from .symbols import size_mark, symbol

_ROUNDED = "M-18-21h36q3 0 3 3v36q0 3-3 3h-36q-3 0-3-3v-36q0-3 3-3z"
_CLIPPED = "M-16-21h32l5 5v32l-5 5h-32l-5-5v-32z"

_FIGURES = (
    ("attack", "fire", "firepower", "strength"),
    ("defense", "assault", "range"),
    ("movement", "move"),
)
"""The row along the foot of a counter. Each place takes the first of its traits that is there."""
_REDUCED = "reduced"
_UNMARKED = {_REDUCED, "arrives"}
"""The face shows the one, and the other is of no account on the map."""
_MOST_BADGES = 4
_ALARMS = legend.by_word(
    {
        "suppressed paralyzed disrupted dg disorganized routed pinned losses": "#f2c230",
        "friction fatigue ew ewp jammed unsupplied isolated": "#f29a4a",
        "dug entrenched foxholes": "#c9a877",
    }
)


class Counters:
    def __init__(self, setup: Setup) -> None:
        self._specs = setup.traits
        self._liveries = legend.liveries(setup.sides)

    def livery(self, side: str) -> Livery:
        return self._liveries.get(side, legend.NOBODY)

    def face(self, piece: Piece) -> str:
        """A piece with no `type` is a chit, and shows its name."""
        livery, traits = self.livery(piece.side), piece.traits
        outline = _CLIPPED if livery.is_dark else _ROUNDED
        colour = legend.card(livery, _word(traits, "nation"))
        card = (
            tag("path", d=outline, fill="#000", opacity=0.4, transform="translate(1.3 1.8)"),
            tag("path", d=outline, fill=colour, stroke="#1b1a18", stroke_width=0.8),
            tag("path", d="M-19.8 15v-30M-15-19.8h30", stroke="#fff", opacity=0.35),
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
        drawn = (_tab(label, colour, -18 + 8 * row) for row, (label, colour) in enumerate(tabs))
        return group(drawn, font_weight="bold", text_anchor="middle", fill="#17191c")

    def _unit(self, piece: Piece, livery: Livery, card: str) -> Iterator[str]:
        traits = piece.traits
        yield fitted(piece.id, 0, -13.4, 7, 33)
        if formation := _word(traits, "formation"):
            drawn = symbol(_word(traits, "type"), "#17191c", legend.formation_colour(formation))
        else:
            drawn = symbol(_word(traits, "type"), livery.ink, card)
        yield group([drawn], transform="translate(0 -.4) scale(.92)")
        if size := size_mark(_word(traits, "size")):
            yield fitted(size, 0, -7.6, 5.2, 20)
        figures = "-".join(self._figures(traits))
        if traits.get(_REDUCED):
            band = "#fff8ec" if livery.is_dark else "#2a2d31"
            yield tag("rect", x=-20.6, y=7.6, width=41.2, height=10.6, fill=band)
            yield fitted(figures, 0, 16.8, 11, 36, fill=card)
        else:
            yield fitted(figures, 0, 17.4, 11.5, 36)

    def _figures(self, traits: Mapping[str, Scalar]) -> list[str]:
        printed = {
            name: value
            for name, value in traits.items()
            if self._specs[name].role == "printed" and value is not None
        }
        firsts = (next((it for it in names if it in printed), None) for names in _FIGURES)
        names = [it for it in firsts if it] or [it for it in printed if type(printed[it]) is int]
        back = f"{_REDUCED}_" if traits.get(_REDUCED) else ""
        return [str(printed.get(back + it, printed[it])) for it in names[: len(_FIGURES)]]


def _word(traits: Mapping[str, Scalar], name: str) -> str:
    return str(traits.get(name) or "")


def _chit(piece: Piece) -> Iterator[str]:
    lines = wrap(piece.name or piece.id, 9, break_long_words=False)[:4]
    for row, line in enumerate(lines):
        yield fitted(line, 0, 7 + 8.6 * (row - len(lines) / 2), 7.6, 36)


def _abbreviated(name: str, value: Scalar) -> str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        return ("" if value else "no ") + name[:3].upper()
    if isinstance(value, int):
        return f"{name[0].upper()}{value}"
    return (shown(value) if value.isalpha() else name)[:3].upper()


def _tab(label: str, colour: str | None, y: float) -> str:
    width = max(width_of(label, 6.2) + 3, 10)
    look = {"fill": colour or "#fbf7ea", "stroke": "#1b1a18", "stroke_width": 0.6}
    box = tag("rect", x=27 - width, y=y + 6, width=width, height=7.6, rx=2, **look)
    return box + fitted(label, 27 - width / 2, y + 11.9, 5.8, width - 2)
