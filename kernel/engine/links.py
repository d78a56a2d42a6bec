"""Mail dice. Each side commits to a hash chain, and a throw needs the next link of both.

A pair of links serves every throw up to the next live decision. Whoever decides therefore never
knows a die that is still to come, and whoever sees one first can only withhold it.
"""

from collections import Counter
from functools import lru_cache
from hashlib import sha256

from ...events import vocabulary as v
from ...events.errors import Damage

LENGTH = 100_000
"""How many exchanges of links a game may have."""


@lru_cache(maxsize=2)
def chain(seed: bytes) -> list[str]:
    """In the order in which they are given. The first is the anchor."""
    links = [sha256(b"hexledger chain" + seed).hexdigest()]
    while len(links) <= LENGTH:
        links.append(hashed(links[-1]))
    return links[::-1]


def hashed(link: str) -> str:
    return sha256(link.encode()).hexdigest()


class Links:
    """Follows a mail game, and raises `Damage` at a link that is false or out of turn."""

    def __init__(self, sides: tuple[str, ...]) -> None:
        self.sides = sides
        self.last: dict[str, str] = {}
        """The latest link or the anchor of each side that has joined."""
        self.given = Counter[str]()
        self.owed = ""
        """The side whose link would complete a pair."""
        self.live = False
        """Whether the last pair still serves."""
        self.seems_live = False
        """The same, to a reader who sees no secret decision."""
        self._throws = Counter[str]()
        """From this pair, by whose secret they were."""
        self._latest_salts: dict[str, str | None] = {}
        self._salts: dict[str, str | None] = {}
        """As they were before this pair was begun, so that none is chosen to suit it."""
        self._just_sealed = False

    def key(self, secret: str) -> str | None:
        """What the next throw is derived from. A secret one also takes a salt of its side's."""
        if not self.live or (secret and not self._salts.get(secret)):
            return None
        pair = " ".join(self.last[side] for side in self.sides)
        return f"{pair}{self._salts[secret] if secret else ''} {self._throws[secret]}"

    def see(self, seq: int, event: v.Event) -> None:
        if self.owed and not isinstance(event, v.Linked | v.Signed | v.RulesChanged):
            raise Damage(f"event {seq} comes between the two links of a throw")
        match event:
            case v.Joined() if event.side in self.last or event.side not in self.sides:
                raise Damage(f"event {seq} takes a side that is not free")
            case v.Joined():
                self.last[event.side] = event.anchor
            case v.Linked():
                self._link(seq, event)
            case v.Sealed():
                self._latest_salts[event.side] = event.salt
            case v.DiceRolled() | v.ChitDrawn() if event.source == "mail":
                self._throws[getattr(event, "secret", "")] += 1
            case v.Decided(forced=False) if event.secret:
                self.live = False
            case v.Decided(forced=False) | v.Declared(chose=True) | v.Ruling(kind=v.CORRECTION):
                self.live = self.seems_live = False
            case v.Rewound() | v.Instructed():
                self.live = self.seems_live = False
        self._just_sealed = isinstance(event, v.Sealed) and event.salt is None

    def _link(self, seq: int, event: v.Linked) -> None:
        side = event.side
        if len(self.last) < len(self.sides) or self.owed not in ("", side):
            raise Damage(f"event {seq} is a link given out of turn")
        if hashed(event.link) != self.last.get(side):
            raise Damage(f"event {seq} is not the next link of the chain that {side} committed to")
        # A decision under an unopened seal may have spent the pair. Audit sees when it is opened.
        if self.live and not self._just_sealed:
            raise Damage(f"event {seq} asks for new dice while the last links still serve")
        self.last[side] = event.link
        self.given[side] += 1
        self.live = self.seems_live = bool(self.owed)
        self.owed = "" if self.live else next(it for it in self.sides if it != side)
        self._throws.clear()
        self._salts = dict(self._latest_salts)
