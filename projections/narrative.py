"""Events in plain words."""

from decimal import Decimal
from fractions import Fraction
from typing import assert_never

from ..events import vocabulary as v
from ..events.setup import Scalar
from ..events.vocabulary import BREACH, Event

PHASE = "phase"
"""The kind of ruling that opens a new part of the sequence of play."""
_DETAILS = (
    *(v.Asked, v.Declared, v.PiecePlaced, v.PieceMoved, v.TraitChanged, v.GameEnded),
    *(v.Linked, v.Sealed, v.Opened),
)


def is_detail(event: Event) -> bool:
    """Whether the story can do without it, because a ruling tells the same."""
    return isinstance(event, _DETAILS)


def is_heading(event: Event) -> bool:
    return isinstance(event, v.Ruling) and event.kind == PHASE


def is_combat(kind: str) -> bool:
    """Whether a kind of ruling settles a combat, as `area fire` does."""
    if kind in ("AT roll", "sustained fire"):  # Their rulebooks' names mislead.
        return kind == "AT roll"
    return kind.rpartition(" ")[2] in ("combat", "fire", "assault")


def sentence(event: Event) -> str:
    match event:
        case v.GameStarted(setup=setup):
            options = ", ".join(f"{name}={value}" for name, value in event.options.items())
            name = f" ({setup.scenario})" * (setup.scenario != setup.title)
            chosen = f" and {options}" if options else ""
            return f"{setup.title}{name} begins, with {event.dice} dice{chosen}."
        case v.Asked():
            return f"The game waits for {event.side}: {f'{event.step} {event.subject}'.strip()}."
        case v.Decided():
            claim = f" = {event.claim}" if event.claim else ""
            how = " (standing order)" if event.standing else " (no choice)" * event.forced
            return f"{event.side}: {event.answer}{claim}{how}"
        case v.DiceRolled():
            dice = " and ".join(map(str, event.values))
            again = "" if event.replaces is None else f", in place of event {event.replaces}"
            purpose = f"{event.purpose} {event.subject}".strip()
            kept = ", as kept from before the rewind" * (event.source == "kept")
            return f"{event.side} rolls {dice} for {purpose}{again}{kept}."
        case v.ChitDrawn():
            return f"{event.side} draws {event.chit} from the {event.size} in {event.cup}."
        case v.Ruling() if event.kind == BREACH:
            return f"Breach of rule {event.outcome}, which the players let stand: {event.text}."
        case v.Ruling():
            return event.text
        case v.GameEnded():
            return f"The game ends. {f'Winner: {event.winner}' if event.winner else 'A draw'}."
        case v.PiecePlaced():
            return f"{event.piece} ({event.name}, {event.side}) starts in {event.place}."
        case v.PieceMoved():
            via = f" by way of {' '.join(event.via)}" if event.via else ""
            return f"{event.piece} goes from {event.before} to {event.after}{via}."
        case v.TraitChanged():
            return _change(event)
        case v.Sealed():
            return f"{event.side} seals its secrets as {event.subject}."
        case v.Opened():
            return f"{event.side} opens {event.subject}."
        case v.Declared():
            return f"{event.side} consults its secrets for {event.step}: {event.said or 'done'}."
        case v.Joined():
            return f"{event.side} joins, with key {event.key[:16]}."
        case v.Linked():
            return f"{event.side} gives its half of the next dice."
        case v.Signed():
            return f"{event.side} signs the log. It is for {event.next} to go on."
        case v.Instructed():
            return f"{event.side}'s standing orders: {'; '.join(event.orders) or 'none'}."
        case v.Noted():
            return f"Note{f' by {event.author}' if event.author else ''}: {event.text}"
        case v.Disputed():
            return f"{event.side} disputes event {event.about}: {event.objection}"
        case v.Adjudicated():
            return _verdict(event)
        case v.Rewound():
            consent = ", by consent" * event.consent + ", keeping the dice" * event.dice_kept
            return f"Everything after event {event.to} is taken back for {event.side}{consent}."
        case v.RulesChanged():
            return f"The rules go from revision {event.before} to {event.after}: {event.reason}"
        case _:
            assert_never(event)


def shown(value: Scalar) -> str:
    """A step's or a trait's value, as a person would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def exactly(chance: Fraction) -> str:
    """As `str` gives it, but at any length: a long assault's odds run to thousands of digits."""
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def briefly(chance: Fraction) -> str:
    """The fraction if a person could read it, or else nothing."""
    return str(chance) if chance.denominator < 10**6 else ""


def _verdict(event: v.Adjudicated) -> str:
    what = "it stands"
    if event.corrections:
        what = f"it is corrected ({'; '.join(event.corrections)})"
    elif event.to is not None:
        dice = "kept" if event.dice_kept else "void"
        what = f"play goes back to event {event.to}, with the dice {dice}"
    how = f"as {event.by} would settle it" if event.proposed else f"settled by {event.by}"
    return f"Dispute {event.dispute}, {how}: {what}. {event.reason}".rstrip()


def _change(event: v.TraitChanged) -> str:
    what = f"{event.subject or 'Track'}: {event.trait.replace('_', ' ')}"
    if event.after is None:
        return f"{what} is no longer {'set' if event.before is True else shown(event.before)}."
    if event.after is True:
        return f"{what}."
    was = "" if event.before is None else f", not {shown(event.before)}"
    return f"{what} is now {shown(event.after)}{was}."
