"""Taking play back, and putting the board right. History is added to, and never rewritten."""

from collections.abc import Sequence
from typing import Any

from ...events.setup import GAME, hexside
from ...events.vocabulary import (
    CORRECTION,
    Adjudicated,
    Asked,
    Decided,
    Disputed,
    Event,
    Rewound,
)
from ...projections import history
from ...projections.history import Entry
from ..packs.problems import BadValue
from ..packs.text import slug
from ..packs.values import trait_named, trait_value
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Malformed, Refused, Working, advice, hint
from ..rules.table import Table
from ..rules.traits import Trait

STANDS, CORRECTED, REWOUND = VERDICTS = ("stands", "corrected", "rewound")
AGREEMENT = "agreement"
"""Who settled a dispute that no referee did."""
_USAGE = "a correction reads `move PIECE to PLACE` or `set [PIECE or HEX] TRAIT to VALUE`"


def last_choice(line: Sequence[Entry], until: int | None = None) -> int | None:
    """The index of the latest order that a person gave, up to an event."""
    for index in reversed(range(len(line))):
        seq, event = line[index]
        if isinstance(event, Decided) and not event.forced and (until is None or seq <= until):
            return index
    return None


def rewinding(
    line: Sequence[Entry], to: int, side: str, *, consent: bool, keep_dice: bool
) -> Rewound:
    """The event that returns play to a question."""
    index = next((i for i in reversed(range(len(line))) if line[i].seq <= to), 0)
    if line[index].seq != to or not history.is_question(line[index].event):
        raise Impossible("", f"event {to} is no question in the line of play; `log --all` has them")
    if not (taken_back := line[index + 1 :]):
        raise Impossible("", f"nothing has happened since event {to}")
    reason = history.needs_consent(taken_back, side)
    if reason and not consent:
        order = taken_back[0].event
        what = f"`{order.answer}`" if isinstance(order, Decided) else "that"
        needs = "needs the opponent's consent (`undo --consent`)"
        raise Refused("", f"taking back {what} {needs}: {reason}")
    return Rewound(to, side, reason is not None, **history.undoing(taken_back, dice_kept=keep_dice))


def question_behind(events: Sequence[Event], line: Sequence[Entry], about: int) -> int:
    """The open question whose answer brought an event about."""
    if not any(seq == about for seq, _ in line):
        raise Impossible("", f"event {about} is not in the line of play, so it cannot be rewound")
    while (cause := getattr(events[about], "cause", None)) and 0 < cause < about:
        about = cause
    public = [it for it in line if not getattr(it.event, "secret", "")]
    if (index := last_choice(public, about)) is None:
        raise Impossible("", f"no order comes before event {about}, so it cannot be rewound")
    return public[index - 1].seq


def open_dispute(events: Sequence[Event], seq: int) -> Disputed:
    dispute = events[seq] if 0 <= seq < len(events) else None
    if not isinstance(dispute, Disputed):
        raise Impossible("", f"event {seq} is no dispute; `disputes` lists them")
    for later in events[seq:]:
        if isinstance(later, Adjudicated) and later.dispute == seq and not later.proposed:
            raise Impossible("", f"that dispute is settled already: {later.verdict}")
    return dispute


def check_verdict(verdict: str, corrections: Sequence[str], to: int | None) -> None:
    if verdict not in VERDICTS:
        raise Malformed("", f"there is no verdict {verdict!r}{advice(verdict, VERDICTS)}")
    if bool(corrections) != (verdict == CORRECTED):
        raise Malformed("", f"corrections go with the verdict {CORRECTED}, and {_USAGE}")
    if to is not None and verdict != REWOUND:
        raise Malformed("", f"an event to go back to goes with the verdict {REWOUND}")


def correct(rulebook: Rulebook[Any], table: Table, corrections: Sequence[str]) -> None:
    """Make an action of its own, in which a ruling that cites no rule changes the board."""
    working = Working()
    for text in corrections:
        working.count("", "corrected", " ".join(text.split()))
    table.begin_action()
    table.rule(CORRECTION, "", CORRECTED, f"Correction: {'; '.join(corrections)}.", working)
    with table.refereed():
        for text in corrections:
            try:
                _apply(rulebook, table, text)
            except BadValue as error:
                raise Malformed("", f"in `{text}`, {error}") from None


def is_between_actions(action: Sequence[Entry]) -> bool:
    """Whether nothing of the current action has happened yet, so that it can simply start again.

    Once a side has been asked to consult its secrets, only its own machine could tell.
    """
    return all(isinstance(it, Asked) and it.step != history.DECLARE for _, it in action)


def _apply(rulebook: Rulebook[Any], table: Table, text: str) -> None:
    match [word for word in text.replace("=", " ").split() if word.lower() != "to"]:
        case [verb, name, place] if verb.lower() == "move":
            box = slug(place) if slug(place) in rulebook.boxes else None
            if not (found := box or table.atlas.find(place)):
                raise BadValue(f"there is no hex or box {place}{hint(place, rulebook.boxes)}")
            table.move(_piece(table, name), found)
        case [verb, *subject, name, value] if verb.lower() == "set" and len(subject) <= 2:
            on, id = _subject(table, subject)
            trait: Trait[Any] = trait_named(
                name, (t for t in rulebook.traits if t.on == on), "trait"
            )
            if trait.is_secret and table.by_mail:
                raise BadValue(f"{trait.name} is a secret, and by mail only a rewind changes one")
            stored = None if value.lower() == "none" else trait_value(trait, value)
            table.set(trait, trait.load(stored), id)
        case _:
            raise BadValue(_USAGE)


def _subject(table: Table, names: Sequence[str]) -> tuple[str, str]:
    hexes = [hex for name in names if (hex := table.atlas.find(name))]
    if not names:
        return "game", GAME
    if len(names) == 2:
        if len(hexes) != 2 or table.atlas.distance(*hexes) != 1:
            raise BadValue(_USAGE)
        return "hexside", hexside(*hexes)
    if hexes:
        return "hex", hexes[0]
    if ":" in names[0] and any(names[0] in it for it in table.board.traits.values()):
        return "formation", names[0]
    return "piece", _piece(table, names[0])


def _piece(table: Table, name: str) -> str:
    if not (id := table.find_piece(name)):
        raise BadValue(f"there is no piece {name}{hint(name, table.board.places)}")
    return id
