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
    inherited: int = 0
    """How many events came from that log, this one included."""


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
    standing: bool = False
    """A standing order gave it. Nobody was asked, so it is also `forced`."""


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
CORRECTION = "correction"
"""The kind of ruling by which people, and no rule, change the board."""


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
class Declared:
    """A side has consulted its secrets, and says just what a shared rule needs of them."""

    side: str
    step: str
    said: str
    action: int
    chose: bool = False
    """By mail, whether it had a choice to make. The dice that follow then need fresh links."""


@frozen(slots=False)
class Sealed:
    """A side commits to a secret. A shared log holds no `salt` or `value`."""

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

# Mail


@frozen(slots=False)
class Joined:
    """A side gives its Ed25519 key, and the last hash of the chain that its dice come from."""

    side: str
    key: str
    anchor: str


@frozen(slots=False)
class Linked:
    """A side gives the link of its chain whose SHA-256 is the one that it gave before."""

    side: str
    link: str


@frozen(slots=False)
class Signed:
    """A side vouches for the log so far, and names the side that alone may add to it."""

    side: str
    next: str
    signature: str


# People


@frozen(slots=False)
class Instructed:
    """A side's standing orders, in place of any that it had."""

    side: str
    orders: tuple[str, ...]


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
    corrections: tuple[str, ...] = ()
    to: int | None = None
    """The question that play is rewound to."""
    dice_kept: bool = False
    proposed: bool = False
    """By mail, `by` offers this verdict, and nothing changes until the other side agrees."""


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
    kept: tuple[DiceRolled | ChitDrawn, ...] = ()
    """The throws taken back, each to be used again if the same throw comes up."""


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
    | Declared
    | Fact
    | Joined
    | Linked
    | Signed
    | Instructed
    | Noted
    | Disputed
    | Adjudicated
    | Rewound
    | RulesChanged
)
