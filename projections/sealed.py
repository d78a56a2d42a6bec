"""A mail game's secret events: packed under a seal, and put back among the shared ones.

A seal's value holds events, each with the number of the shared event that it comes before. In
there, a pointer to a shared event is that event's number, and one to the side's own k-th secret
event, counted over the whole game, is -2 - k.
"""

from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgpack
from attrs import Factory, define, evolve

from ..events import codec
from ..events import vocabulary as v
from ..events.errors import Damage, UnusableInput
from ..events.vocabulary import Event
from . import history
from .folding import commitment
from .numbering import renumbered

Placed = tuple[int, Event]
"""A secret event, after the number of the shared event that it comes before."""


def pack(secrets: Sequence[Placed]) -> str:
    places, events = [place for place, _ in secrets], (event for _, event in secrets)
    return b64encode(msgpack.packb((places, codec.encode(events)))).decode()


def unpack(value: str, subject: str) -> list[Placed]:
    try:
        places, body = msgpack.unpackb(b64decode(value))
        return list(zip(map(int, places), codec.decode(body), strict=True))
    except codec.MALFORMED as error:
        raise Damage(f"what was sealed as {subject} does not hold events") from error


@define
class Merged:
    """Shared events with secret ones among them, numbered as a referee's log would be."""

    events: list[Event] = Factory(list)
    shared: list[int] = Factory(list)
    """For each of those, its number in the shared log, or its pointer if it is secret."""
    places: list[int] = Factory(list)
    """For each shared event, its number here."""
    known_until: dict[str, int] = Factory(dict)
    """For a side with a seal unopened, the shared event from which its secrets are missing."""


def openings_in(shared: Iterable[Event]) -> dict[str, v.Sealed]:
    """What has been opened, by commitment."""
    opened = (it for it in shared if isinstance(it, v.Opened))
    seals = (
        v.Sealed(
            it.side, it.subject, commitment(it.subject, it.salt, it.value), it.salt, it.value, 0
        )
        for it in opened
    )
    return {it.commitment: it for it in seals}


def merge(
    shared: Sequence[Event],
    openings: Mapping[str, v.Sealed],
    draft: tuple[str, Sequence[Placed]] = ("", ()),
) -> Merged:
    """Put back what these openings hold, and what a side has yet to seal."""
    merged, whole, read_to = Merged(), list(shared), defaultdict[str, int](int)
    before: defaultdict[int, list[tuple[str, Event]]] = defaultdict(list)
    last = {it.side: seq for seq, it in enumerate(shared) if isinstance(it, v.Sealed)}
    for seq, seal in enumerate(shared):
        if not isinstance(seal, v.Sealed) or seal.side in merged.known_until:
            continue
        opening = openings.get(seal.commitment)
        # A seal straight after an opening is only a salt. While it is the last, it hides nothing.
        is_salt = isinstance(shared[seq - 1], v.Opened)
        if opening is None or opening.subject != seal.subject or opening.value is None:
            if not is_salt or seq != last[seal.side]:
                merged.known_until[seal.side] = read_to[seal.side]
            continue
        whole[seq] = evolve(seal, salt=opening.salt, value=opening.value)
        for place, event in unpack(opening.value, seal.subject):
            if is_salt:
                raise Damage(f"{seal.subject} follows an opening, and yet holds secrets")
            # Or a side could wait to see the dice, and then seal what it had supposedly ordered.
            if not read_to[seal.side] <= place <= seq or _sent_between(shared, place, seq):
                raise Damage(f"{seal.subject} was sealed later than what it holds")
            before[place].append((seal.side, event))
        read_to[seal.side] = seq
    for place, event in draft[1]:
        before[place].append((draft[0], event))
    _interleave(merged, whole, before)
    return merged


def _sent_between(shared: Sequence[Event], start: int, end: int) -> bool:
    return any(isinstance(shared[seq], v.Signed | v.Linked) for seq in range(start, end))


def _interleave(
    merged: Merged, shared: Sequence[Event], before: Mapping[int, list[tuple[str, Event]]]
) -> None:
    line: list[history.Entry] = []
    secrets: defaultdict[str, list[int]] = defaultdict(list)

    def add(event: Any, side: str = "") -> None:
        try:
            if len(merged.places) != len(merged.events) + 1 or side:
                event = renumbered(
                    event, lambda n: secrets[side][-2 - n] if n < -1 else merged.places[n]
                )
        except IndexError:
            raise Damage(f"an event near {len(merged.places)} points to no event") from None
        taken_back = history.extend(line, len(merged.events), event)
        if isinstance(event, v.Rewound) and len(merged.places) <= len(merged.events):
            event = evolve(event, **history.undoing(taken_back, dice_kept=event.dice_kept))
        merged.events.append(event)

    for seq in range(len(shared) + 1):
        for side, event in before.get(seq, ()):
            if not isinstance(event, v.TraitChanged) and getattr(event, "secret", "") != side:
                raise Damage(f"{side} sealed an event that is no secret, before event {seq}")
            merged.shared.append(-2 - len(secrets[side]))
            secrets[side].append(len(merged.events))
            add(event, side)
        if seq < len(shared):
            merged.shared.append(seq)
            merged.places.append(len(merged.events))
            add(shared[seq])


def refereed(events: Sequence[Event], end: int | None = None) -> list[Event]:
    """A game up to event `end`, as if one machine had held all its secrets."""
    end = len(events) - 1 if end is None else end
    if not isinstance(events[0], v.GameStarted) or events[0].dice != "mail":
        return list(events[: end + 1])
    merged = merge(events, openings_in(events))
    if sides := " and ".join(side for side, seq in merged.known_until.items() if seq <= end):
        raise UnusableInput(f"this needs the secrets that {sides} has sealed; see `reveal`")
    whole = merged.events[: merged.places[end] + 1]
    if not any(map(history.is_question, whole)):  # At one table, play would not have stopped yet.
        return [it for it in whole if isinstance(it, v.GameStarted | v.PiecePlaced)]
    return _without_mail(whole)


def _without_mail(events: Sequence[Event]) -> list[Event]:
    order = list(_as_at_one_table(events))
    numbers = {seq: number for number, seq in enumerate(order)}
    # A pointer to what is left out, such as the pause that began an action, goes to the next play.
    following = len(order) - 1
    for seq in reversed(range(len(events))):
        if seq not in numbers:
            numbers[seq] = following
        elif type(events[seq]) not in history.ABOUT_PLAY:
            following = numbers[seq]
    kept = (events[seq] for seq in order)
    plain = (evolve(it, chose=False) if isinstance(it, v.Declared) else it for it in kept)
    return [renumbered(it, lambda seq: numbers.get(seq, seq)) for it in plain]


def _as_at_one_table(events: Sequence[Event]) -> Iterator[int]:
    """There, play never pauses for the post, so a remark made then waits for the next question."""
    held: list[int] = []
    is_paused = False
    for seq, event in enumerate(events):
        if isinstance(event, v.Asked | v.Decided) and event.step in history.NO_DECISION:
            is_paused = True
        elif type(event) in history.ABOUT_PLAY:
            held += [seq] * (not isinstance(event, history.MAIL_EVENTS))
        else:
            is_verdict = isinstance(event, v.Rewound) or getattr(event, "kind", "") == v.CORRECTION
            if is_verdict or not is_paused:
                yield from held
                held = []
            yield seq
            is_paused = is_paused and not (is_verdict or isinstance(event, v.Asked))
    yield from held
