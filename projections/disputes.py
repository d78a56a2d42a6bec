"""A game's disputes, and what became of each."""

from collections.abc import Iterable

from attrs import Factory, define

from ..events.vocabulary import Adjudicated, Disputed, Event


@define
class Dispute:
    seq: int
    disputed: Disputed
    proposals: list[Adjudicated] = Factory(list)
    verdict: Adjudicated | None = None


def disputes_in(events: Iterable[Event]) -> list[Dispute]:
    found: dict[int, Dispute] = {}
    for seq, event in enumerate(events):
        if isinstance(event, Disputed):
            found[seq] = Dispute(seq, event)
        elif isinstance(event, Adjudicated) and (dispute := found.get(event.dispute)):
            if event.proposed:
                dispute.proposals.append(event)
            else:
                dispute.verdict = event
    return list(found.values())
