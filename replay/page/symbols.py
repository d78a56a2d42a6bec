"""NATO symbols, in a frame of 22 by 14 that is centred on the origin."""

import re

from . import legend
from .svg import fitted, group, tag

_CROSS = "M-11-7L11 7M-11 7L11-7"
_TRACKS = "M-3.5-3.8h7a3.8 3.8 0 0 1 0 7.6h-7a3.8 3.8 0 0 1 0-7.6z"
_SLASH = "M-11 7L11-7"
_SHELL = "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0h2"
_WINGS = "M-4 6q2-3.4 4 0q2-3.4 4 0"
_ROTOR = "M-7-3.5L7 3.5v-7L-7 3.5z"

_STROKES = legend.by_word(
    {
        "infantry rifle leg grenadier militia partisan partisans": (_CROSS,),
        "mechanized mech panzergrenadier": (_CROSS, _TRACKS),
        "motorized motor": (_CROSS, "M0-7V7"),
        "armor armour armored tank tanks panzer sp afv": (_TRACKS,),
        "recon cavalry reconnaissance scout": (_SLASH,),
        "artillery howitzer gun": (_SHELL,),
        "rocket": (_SHELL, "M-3-2.5l3-3 3 3"),
        "mortar": ("M0 3V-5M-2.5-2.5L0-5l2.5 2.5M-1.5 4a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",),
        "anti-tank at atgm tank-destroyer": ("M-11 7L0-7 11 7",),
        "anti-air aa flak air-defense": ("M-11 7Q0-6 11 7",),
        "engineer engineers pioneer": ("M-6 3v-5H6v5M0-2v5",),
        "headquarters hq": ("M-11-2.5H11",),
        "helicopter aviation": (_ROTOR,),
        "heliborne airmobile air-assault": (_CROSS, "M-4-7l4 4 4-4"),
        "air-landing glider": (_CROSS, "M-4 5h8"),
        "aircraft air sortie": ("M0 0C-10-9-10 9 0 0S10 9 0 0",),
        "paratroop airborne parachute": (_CROSS, _WINGS),
        "mountain": (_CROSS, "M-3 7l3-4 3 4zM0 4v3"),
        "territorial security": (_CROSS, "M-11-4.5H11"),
        "truck transport carrier": ("M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0h9M0-4.5v9",),
        "halftrack half-track": (_TRACKS, "M-11 7L0-7"),
        "machine-gun mg": ("M0 5V-5M-2.5-2.5L0-5l2.5 2.5M-3 5h6",),
        "supply": ("M-11 3.5H11",),
        "leader commander hero": ("M0-5l3 9.5-8-6H5l-8 6z",),
    }
)
_SIZES = legend.by_word(
    {
        "squad": "•",
        "section": "••",
        "platoon": "•••",
        "company battery troop": "I",
        "battalion squadron": "II",
        "regiment": "III",
        "brigade": "X",
        "division": "XX",
        "corps": "XXX",
        "army": "XXXX",
    }
)


def symbol(type: str, ink: str, fill: str) -> str:
    """A type of several words, such as `armored-cavalry`, has the strokes of each."""
    words = re.findall("[a-z0-9]+", type.lower())
    whole = _STROKES.get("-".join(words))
    strokes = whole or [it for word in words for it in _STROKES.get(word, ())]
    frame = tag("rect", x=-11, y=-7, width=22, height=14, fill=fill)
    if strokes:
        inside = tag("path", d="".join(strokes), fill="none")
    else:
        letters = "".join(it[0] for it in words) if len(words) > 1 else type[:3]
        inside = fitted(letters.upper(), 0, 3, 8, 18, fill=ink, stroke="none")
    return group((frame, inside), stroke=ink, stroke_width=1.1, stroke_linejoin="round")


def size_mark(size: str) -> str:
    return legend.look_up(_SIZES, size) or ""
