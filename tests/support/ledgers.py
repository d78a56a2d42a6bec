"""A tiny game, of no real rules, that holds every kind of event."""

from hexledger.events import vocabulary as v
from hexledger.events.setup import Hex, Hexside, Setup, TraitSpec
from hexledger.projections.folding import commitment

SETUP = Setup(
    game="tiny",
    scenario="tiny/one",
    title="Tiny",
    sides=("blue", "red"),
    grid={"top": "flat"},
    hexes=(Hex("0101", "clear"), Hex("0102", "woods", 1, ("town",), "", "Fürth")),
    hexsides=(Hexside("0101", "0102", "river"),),
    charts={"combat": {"1": {"1:1": "EX"}}},
    rules={"turns": 2},
    traits={"steps": TraitSpec("piece", "status", 0), "control": TraitSpec("hex", "status", None)},
    start={"control": {"0101": "blue", "0102": "red"}},
    provenance={"map": "stand-in"},
)
SEED = 987654321


def sealed(side: str, subject: str, value: str) -> v.Sealed:
    salt = f"salt of {subject}"
    return v.Sealed(side, subject, commitment(subject, salt, value), salt, value, 0)


STARTED = v.GameStarted("id", SETUP, 1, {"fog": "on"}, "seeded", SEED, {"blue": "Ann"})
PLACED = v.PiecePlaced("A", "blue", "0101", "1st", {"steps": 2}, 0)
PLAN = sealed("red", "plan", "hold the town")
OPENED = v.Opened("red", "plan", "salt of plan", "hold the town", 6)
_TAKEN_BACK = (
    v.PieceMoved("A", "0101", "0102", (), 6),
    v.TraitChanged("control", "0102", "red", "blue", 6),
    v.TraitChanged("steps", "A", 2, None, 6),
    v.PiecePlaced("B", "red", "cup", "2nd", {"steps": 1}, 6),
    sealed("red", "ambush", "in the woods"),
    OPENED,
    v.GameEnded("blue", "town taken", 6),
)
BATCHES: list[list[v.Event]] = [
    [STARTED, PLACED, PLAN, v.Asked("blue", "move", "", 3)],
    [
        v.Decided("blue", "move", "", "move A 0102"),
        v.DiceRolled("blue", "river", "A", 6, (3, 4), "seeded", 3),
        v.Ruling("move", "A", "0102", "A moves.", (v.Step("1.1", "cost", 2),), ("r",), (), 3, 4),
        v.ChitDrawn("red", "cup", "B", 0, 1, "seeded", 3),
        *_TAKEN_BACK,
    ],
    [v.Disputed("red", 6, "no ford"), v.Adjudicated(15, "Cy", "rewound", "agreed")],
    [v.Rewound(3, "blue", True, _TAKEN_BACK)],
    [v.RulesChanged(1, 2, "fords"), v.Noted("Ann", "again")],
    [
        v.Decided("blue", "move", "", "move A 0102", stands=True, line=4),
        v.PieceMoved("A", "0101", "0102", ("0101",), 20),
        v.TraitChanged("control", "0102", "red", "blue", 20),
    ],
    [v.Declared("red", "ambush", "none", 3), v.Instructed("red", ("lose: any",))],
    [v.Joined("red", "key", "anchor"), v.Linked("red", "link"), v.Signed("red", "blue", "ab")],
]
EVENTS = [event for batch in BATCHES for event in batch]
