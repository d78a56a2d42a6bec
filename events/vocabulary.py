"""Everything that can happen in any game.

An event's `seq` is its position in the log, from 0. Two fields refer to other events by it:
`cause` is the ruling or decision that brought the event about, and `action` is the first event
of the action that it belongs to. `secret` names the only side that may see an event, if any.

Field order is the file format: add a field only at the end, and with a default.
The classes have no slots, which lets the codec build them without calling their constructors.
"""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from .setup import Scalar, Setup

# Play


@frozen(slots=False)
class GameStarted:
    game_id: str
    setup: Setup
    revision: int
    """Of the game's rules code."""
    options: Mapping[str, str]
    dice: str
    seed: int | None
    players: Mapping[str, str]
    """Who plays each side, where that is known."""
    parent: str = ""
    """The head hash of the log that this one branches from."""


@frozen(slots=False)
class Asked:
    """The game waits for a side. `step` and `subject` are the key that its answer repeats."""

    side: str
    step: str
    subject: str
    action: int
    secret: str = ""


@frozen(slots=False)
class Decided:
    side: str
    step: str
    subject: str
    answer: str
    """The order in full, as it could be typed again."""
    forced: bool = False
    """The rules left no other answer."""
    stands: bool = False
    """It was played at a table, so a mistake in it is recorded and not refused."""
    claim: str = ""
    """What the players say that they applied."""
    line: int = 0
    """In the transcript that it came from."""
    secret: str = ""


@frozen(slots=False)
class DiceRolled:
    side: str
    purpose: str
    subject: str
    faces: int
    values: tuple[int, ...]
    source: str
    action: int
    replaces: int | None = None
    """The roll that this one re-rolls."""
    lowest: int = 1
    """The number on the die's lowest face."""
    secret: str = ""


@frozen(slots=False)
class ChitDrawn:
    """`chit` stood at `index` among the `size` sorted contents of the cup."""

    side: str
    cup: str
    chit: str
    index: int
    size: int
    source: str
    action: int


class Step(NamedTuple):
    """One line of a ruling's working."""

    rule: str
    what: str
    value: Scalar


@frozen(slots=False)
class Ruling:
    """A judgement and its working. It changes nothing; the facts that cite it do."""

    kind: str
    subject: str
    outcome: str
    text: str
    steps: tuple[Step, ...]
    readings: tuple[str, ...]
    """The contested readings that it rests on."""
    stand_ins: tuple[str, ...]
    """The parts of the pack that it used and that are not the published game's."""
    action: int
    cause: int | None
    secret: str = ""


BREACH = "breach"
"""The kind of ruling that records a mistake which the players let stand."""


@frozen(slots=False)
class GameEnded:
    winner: str | None
    reason: str
    cause: int


# The board


@frozen(slots=False)
class PiecePlaced:
    piece: str
    side: str
    place: str
    name: str
    traits: Mapping[str, Scalar]
    cause: int


@frozen(slots=False)
class PieceMoved:
    piece: str
    before: str
    after: str
    via: tuple[str, ...]
    """The hexes passed through on the way."""
    cause: int


@frozen(slots=False)
class TraitChanged:
    """`None` stands for the trait's default."""

    trait: str
    subject: str
    before: Scalar
    after: Scalar
    cause: int


# Secrets


@frozen(slots=False)
class Sealed:
    """A side commits to a secret. Only a referee's log holds the `salt` and `value`."""

    side: str
    subject: str
    commitment: str
    salt: str | None
    value: str | None
    cause: int


@frozen(slots=False)
class Opened:
    side: str
    subject: str
    salt: str
    value: str
    cause: int


Fact = PiecePlaced | PieceMoved | TraitChanged | Sealed | Opened | GameEnded
"""The events that change the board."""

# People


@frozen(slots=False)
class Noted:
    author: str
    text: str
    about: int | None = None


@frozen(slots=False)
class Disputed:
    side: str
    about: int
    objection: str


@frozen(slots=False)
class Adjudicated:
    dispute: int
    by: str
    verdict: str
    """stands, corrected or rewound."""
    reason: str


@frozen(slots=False)
class Rewound:
    """Play returns to the question asked at `to`.

    It carries the facts that it takes back, so the fold never has to look behind it.
    """

    to: int
    side: str
    consent: bool
    undone: tuple[Fact, ...]
    dice_kept: bool = False


@frozen(slots=False)
class RulesChanged:
    before: int
    after: int
    reason: str


Event = (
    GameStarted
    | Asked
    | Decided
    | DiceRolled
    | ChitDrawn
    | Ruling
    | Fact
    | Noted
    | Disputed
    | Adjudicated
    | Rewound
    | RulesChanged
)
