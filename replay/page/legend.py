"""How things look, by the words that games commonly use for them.

A name is looked up whole and then word by word, so `light-woods` is drawn as woods. A name that
is in no table still gets a look of its own, and the same one every time.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar
from zlib import crc32

T = TypeVar("T")

PAPER = "#ece6cb"
INK = "#26221c"
WATER = "#5b9bc8"


def by_word(table: Mapping[str, T]) -> dict[str, T]:
    """A table whose keys each list several words, with an entry for each word."""
    return {word: value for words, value in table.items() for word in words.split()}


def look_up(table: Mapping[str, T], name: str) -> T | None:
    words = re.findall("[a-z0-9]+", name.lower())
    return next((table[it] for it in ("-".join(words), *reversed(words)) if it in table), None)


def one_of(choices: Sequence[T], name: str) -> T:
    return choices[crc32(name.encode(errors="replace")) % len(choices)]


def spoken(name: str) -> str:
    return re.sub("[-_]", " ", name)


class Ground(NamedTuple):
    """A terrain, or a feature of a hex."""

    colour: str = ""
    texture: str = ""
    """A pattern of textures.py, laid over the colour."""
    emblem: str = ""
    """A drawing of textures.py, in the middle of each hex."""


_GROUNDS = by_word(
    {
        "clear open flat plain field fields": Ground(),
        "broken rolling partly-sloped": Ground("#e0d5a8", "stipple"),
        "rough hill hills slope": Ground("#d2bf8f", "hillocks"),
        "mountain mountains alpine impassable": Ground("#b09876", "peaks"),
        "woods wood forest": Ground("#8fb072", "trees"),
        "orchard orchards grove brush scrub": Ground("#c1d096", "orchard"),
        "vineyard vineyards crops cultivated": Ground("#d3d39b", "rows"),
        "heath moor": Ground("#d5c3b8", "tufts"),
        "marsh swamp bog": Ground("#b7d2bd", "reeds"),
        "sea lake water ocean pond reservoir river": Ground("#a5cbe0", "waves"),
        "city urban": Ground("#cfc4b4", emblem="city"),
        "town": Ground(emblem="town"),
        "village hamlet farm building buildings": Ground(emblem="village"),
        "ruhr industry industrial factory": Ground(texture="hatching"),
        "pass": Ground(emblem="pass"),
        "airfield airport airbase": Ground(emblem="airfield"),
        "fort fortified fortress bunker castle depot kaserne": Ground(emblem="fort"),
        "objective victory vp": Ground(emblem="star"),
        "police checkpoint customs": Ground(emblem="barrier"),
        "east-germany": Ground("#c8503c33"),
        "op observation tower": Ground(emblem="lookout"),
    }
)
_SPARE_GROUNDS = ("#d9c8a9", "#c5cfae", "#d8c0b4", "#bfccc6", "#cfc6d2", "#dcd49a")


def terrain(name: str) -> Ground:
    return look_up(_GROUNDS, name) or Ground(one_of(_SPARE_GROUNDS, name), "stipple")


def feature(name: str) -> Ground:
    """Of a feature's colour, only patches show, so that the terrain under it can still be told."""
    return look_up(_GROUNDS, name) or Ground(emblem="spot")


class Pen(NamedTuple):
    colour: str
    width: float
    dashes: str | None = None


class Line(NamedTuple):
    """A feature of a hexside."""

    runs: str
    """`along` the hexside, `across` it from centre to centre, or as a `span` over its middle."""
    pens: tuple[Pen, ...]
    """Drawn one over another."""


BORDER = Line("along", (Pen("#b5483c40", 9), Pen("#7d2f28", 1.8, "9 4 2 4")))
_LINES = by_word(
    {
        "slope crest ridge escarpment cliff steep embankment": Line(
            "along", (Pen("#80603a", 6, "1.2 4"), Pen("#80603a", 1.4))
        ),
        "hedge hedgerow bocage wall treeline": Line("along", (Pen("#4f7340", 4, "1 5"),)),
        "border frontier boundary": BORDER,
        "stream creek brook ditch minor-river": Line("along", (Pen(WATER, 2.6),)),
        "river canal": Line("along", (Pen("#3f7fae", 6), Pen("#86bcdf", 3.8))),
        "major-river sea lake water rhone": Line(
            "along", (Pen("#3f7fae", 11), Pen("#a5cbe0", 8.6))
        ),
        "trail track path access": Line("across", (Pen("#7a6141", 1.6, "5 4"),)),
        "pass": Line("across", (Pen("#f3ead0", 5), Pen("#5d452a", 1.8, "5 4"))),
        "rail railway railroad": Line("across", (Pen("#3a3631", 1.2), Pen("#3a3631", 5, "1 9"))),
        "road secondary secondary-road": Line("across", (Pen("#6f5d45", 4), Pen("#fbf6e4", 2.4))),
        "primary primary-road main-road highway": Line(
            "across", (Pen("#6f5d45", 5), Pen("#eec35d", 3.2))
        ),
        "autobahn motorway": Line("across", (Pen("#6b3427", 6), Pen("#e2825a", 4.2))),
        "ford ferry": Line("span", (Pen(INK, 1.6, "2 3"),)),
        "bridge": Line("span", (Pen(INK, 1.8),)),
    }
)
_SPARE_LINES = ("#7a5c8e", "#3f7f73", "#a0632b", "#6b6b6b")


def line(name: str) -> Line:
    return look_up(_LINES, name) or Line("along", (Pen(one_of(_SPARE_LINES, name), 3, "6 4"),))


def layer_of(name: str) -> int:
    """Roads go over rivers, and bridges over both."""
    known = list(_LINES.values())
    return known.index(line(name)) if line(name) in known else 0


class Livery(NamedTuple):
    """A side's colours. One side has light ink and cut corners, and the other has neither."""

    colour: str
    """For arrows, markers and charts."""
    card: str
    is_dark: bool

    @property
    def ink(self) -> str:
        return "#fff8ec" if self.is_dark else "#17191c"


_RED, _BLUE = Livery("#d6453a", "#b5332b", True), Livery("#3c82d1", "#a9c6e3", False)
_GREY, _OLIVE = Livery("#6f7d8c", "#4f5a63", True), Livery("#6f9a2e", "#bcc987", False)
NOBODY = Livery("#a08a55", "#efe3bd", False)
_LIVERIES = by_word(
    {
        "soviet soviets pact wp ussr russian red": _RED,
        "nato blue": _BLUE,
        "german germans germany axis": _GREY,
        "us american allied allies": _OLIVE,
    }
)
_LIGHT_CARDS = by_word(
    {
        "us usa american": "#b4c68a",
        "west-germany german frg": "#c3c9cc",
        "uk british": "#dfc592",
        "canada": "#e6b9a0",
        "france french ffi": "#9dbfe8",
        "netherlands": "#f0b978",
        "belgium": "#e8dc8a",
    }
)
_DARK_CARDS = by_word({"east-germany gdr": "#6e4a45", "czechoslovakia": "#8e3560"})
_FORMATIONS = (
    "#f6d55c",
    "#8fd3f4",
    "#f9a66c",
    "#a8e0a0",
    "#f4a6c8",
    "#c9b3f5",
    "#ffffff",
    "#6fd6c4",
)


def liveries(sides: Sequence[str]) -> dict[str, Livery]:
    chosen: dict[str, Livery] = {}
    for side in sides:
        taken = list(chosen.values())
        wanted = (look_up(_LIVERIES, side), _RED, _BLUE, _GREY, _OLIVE)
        free = [it for it in wanted if it and it not in taken]
        unlike = (it for it in free if not taken or it.is_dark != taken[-1].is_dark)
        chosen[side] = next(unlike, NOBODY)
    return chosen


def card(livery: Livery, nation: str) -> str:
    return look_up(_DARK_CARDS if livery.is_dark else _LIGHT_CARDS, nation) or livery.card


def formation_colour(name: str) -> str:
    return one_of(_FORMATIONS, name)


def side_name(side: str) -> str:
    return side.upper() if side in ("nato", "us", "uk", "ussr") else spoken(side).title()
