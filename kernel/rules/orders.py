"""An answer to a question, and what the players claim to have applied in carrying it out."""

import re
from collections.abc import Iterable

from attrs import Factory, define, frozen

from .rulings import Malformed, listed


@define
class Order:
    """A verb, and the words picked for each part of its form."""

    verb: str
    picks: dict[str, tuple[str, ...]] = Factory(dict)
    text: str = ""
    seq: int = 0
    """Of its `Decided`."""
    stands: bool = False
    forced: bool = False
    claims: dict["Claim", tuple[str, ...]] = Factory(dict)

    def some(self, name: str) -> tuple[str, ...]:
        return self.picks.get(name, ())

    def one(self, name: str) -> str:
        return self.picks[name][0]

    def number(self, name: str) -> int:
        return int(self.picks[name][0])

    def quoted(self, name: str) -> str:
        """The free text of a part, or nothing if it was left out."""
        return "".join(self.some(name)).strip('"')

    def flag(self, name: str) -> bool:
        return bool(self.picks.get(name))

    def plus(self, name: str, *words: str) -> "Order":
        picks = self.picks.copy()
        picks[name] = picks.get(name, ()) + words
        return Order(self.verb, picks, claims=self.claims)

    def claimed(self, claim: "Claim") -> tuple[str, ...] | None:
        """The groups of the claim's pattern, if the players made that claim."""
        return self.claims.get(claim)


@frozen(eq=False)
class Claim:
    """Something that a transcript line may say was applied, such as a column."""

    pattern: str
    example: str


def parse_claims(text: str, known: Iterable[Claim]) -> dict[Claim, tuple[str, ...]]:
    made: dict[Claim, tuple[str, ...]] = {}
    for item in filter(None, (part.strip() for part in text.split(","))):
        for claim in known:
            if found := re.fullmatch(claim.pattern, item, re.IGNORECASE | re.ASCII):
                if claim in made:
                    raise Malformed("", f"{item!r} claims the same thing a second time")
                made[claim] = found.groups()
                break
        else:
            examples = [repr(claim.example) for claim in known]
            hint = f"it takes claims like {listed(examples, 'or')}" if examples else "it takes none"
            raise Malformed("", f"{item!r} is not a claim about this order: {hint}")
    return made
