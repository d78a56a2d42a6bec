"""Chapter 5: which units are active, and what each action costs them."""

from collections.abc import Collection, Sequence

from ...rules import Impossible, Objections, Refused, Working, listed
from . import components as c
from .components import Box, Kind
from .counters import Counter
from .field import Field, name_of, per_position, per_roster
from .losses import FIRE_MARKERS, eliminate, to_column
from .quality import in_command
from .seams import OBJECTIONS, Deed

DIVISION, FORMATION, COMMAND = "division", "formation", "command"
SPENT = 2
"""The count of a unit that may do no more."""
CONCENTRATING = "concentrating"
"""Done in a hex whose concentrated fire marker must stay until this chit is over (8.3.6)."""


@per_roster
def called_by(t: Field, chit: str) -> Collection[str]:
    """Every piece that a division or formation chit makes active, wherever it is."""
    kind, own = t.get(c.CHIT, chit), t.counters[chit]
    members = t.members(own.division) if kind in (DIVISION, FORMATION) else ()
    stripes = (own.formation, c.NO_STRIPE)
    called = (it.id for it in members if kind == DIVISION or it.formation in stripes)
    return dict.fromkeys(id for id in called if not t.get(c.COMMAND_ONLY, id))


def is_active(t: Field, id: str) -> bool:
    chit = t.get(c.ACTIVE)
    return bool(chit) and (t.get(c.WOKEN, id) or id in called_by(t, chit))


def is_waking(t: Field, id: str) -> bool:
    """Whether its next order would activate it by direct command."""
    return t.chit_kind == COMMAND and not t.get(c.WOKEN, id)


@per_roster
def _army(t: Field, side: str) -> Collection[str]:
    return [it.id for division in t.divisions(side) for it in t.members(division)]


def candidates(t: Field) -> Collection[str]:
    """The pieces that this chit has activated or could, wherever they are."""
    chit = t.get(c.ACTIVE)
    if t.chit_kind == COMMAND:
        return _army(t, t.side(chit))
    return called_by(t, chit) or t.having(c.WOKEN)


@per_position
def ready(t: Field) -> Sequence[str]:
    """The units on the map that may still have an action, by id. It may hold too many."""
    traits, places, counters = t.board.traits, t.board.places, t.counters
    taken, funded = traits[c.ACTIONS.name], traits[c.DIRECT_COMMANDS.name]
    held = t.held[t.get(c.SIDE)]
    units = sorted([id for id in candidates(t) if places[id] in held and id in held[places[id]]])
    if t.chit_kind == COMMAND:
        woken = traits[c.WOKEN.name]
        return [
            id
            for id in units
            if id not in taken
            and (counters[id].division in funded or id in woken or not t.get(c.COMMAND_COST, id))
        ]
    again = t.get(c.ACTING).split() if t.title.command.one_stack_at_a_time else units
    return [
        id
        for id in units
        if id not in taken or (taken[id] == 1 and counters[id].division in funded and id in again)
    ]


def price(t: Field, id: str) -> int:
    """In direct commands, for its next action."""
    if t.chit_kind == COMMAND:
        return 0 if t.get(c.WOKEN, id) else t.get(c.COMMAND_COST, id)
    return min(t.get(c.ACTIONS, id), 1)


def misplaced(t: Field, id: str) -> Objections:
    """Why a piece is no unit of the acting side on the map."""
    if t.side(id) != t.get(c.SIDE):
        yield Impossible("5.0", f"{id} is not {t.seats[t.get(c.SIDE)].label}")
    elif not t.is_unit(id):
        yield Impossible("2.0", f"{id} is not a unit")
    elif not t.on_map(id):
        yield Impossible("5.0", f"{id} is not on the map")
    elif carrier := t.get(c.CARRIED_BY, id):
        yield Impossible("5.0", f"{id} is being carried by {carrier}")


def idle(t: Field, id: str, others: Sequence[str] = ()) -> Objections:
    """Why a piece has no action to take now, along with these others."""
    kind, taken = t.chit_kind, t.get(c.ACTIONS, id)
    yield from vetoes(t, "act", id)
    if kind != COMMAND and not is_active(t, id):
        rule = "5.1.1" if kind == DIVISION else "5.1.2"
        yield Refused(rule, f"the {t.get(c.ACTIVE)} chit does not activate {id}")
    elif taken >= SPENT:
        yield Refused("5.2", f"{id} has done all that it may in this activation")
    elif taken and kind not in (DIVISION, FORMATION):
        rule = "5.1.3" if kind == COMMAND else "5.3"
        yield Refused(rule, f"{id} has had the one action that this chit allows")
    elif taken and t.title.command.one_stack_at_a_time and id not in t.get(c.ACTING).split():
        yield Refused("5.2", f"{id} lost its second action when another stack acted")
    elif taken and not (t.on_map(id) and in_command(t, id)):
        w = Working()
        t.rests_on(w, "fg-leader-scope", "mo-command")
        yield Refused("5.1.2", f"{id} is out of command, so it has no second action", w)
    if due := price(t, id):
        division = t.counters[id].division
        due += sum([price(t, it) for it in others if t.counters[it].division == division])
        if due > (left := t.get(c.DIRECT_COMMANDS, division)):
            reason = f"{name_of(division)} has {left} direct commands, and this takes {due}"
            yield Refused("5.1.3" if kind == COMMAND else "5.3", reason)


def vetoes(t: Field, verb: str, id: str, hex: str = "") -> Objections:
    deed = Deed(verb, id, hex)
    for objections in t.joined(OBJECTIONS):
        yield from objections(t, deed)


def unable(t: Field, verb: str, id: str, others: Sequence[str] = ()) -> Objections:
    """Why a unit cannot take this action on the map, along with others of its stack."""
    if wrong := next(misplaced(t, id), None):
        yield wrong
        return
    if others and t.place(id) != t.place(others[0]):
        yield Impossible("5.2", f"{id} is not in the same hex as {others[0]}")
    yield from idle(t, id, others)
    if verb != "rally" and t.get(c.SUPPRESSED, id):
        yield Refused("10.2.1", f"{id} is suppressed, and may only rally")
    yield from vetoes(t, verb, id)


def action_number(t: Field, id: str) -> int:
    return min(t.get(c.ACTIONS, id) + 1, SPENT)


def pay(t: Field, ids: Sequence[str]) -> None:
    command = t.chit_kind == COMMAND
    prices = {id: it for id in ids if (it := price(t, id))}
    for division in sorted({t.counters[id].division for id in prices}):
        own = [id for id in prices if t.counters[id].division == division]
        due = sum(prices[id] for id in own)
        w, left = Working(), max(0, t.get(c.DIRECT_COMMANDS, division) - due)
        w.count("5.1.3" if command else "5.3", "direct commands spent", due)
        w.count("19.1", "direct commands left", left)
        what = "to activate" if command else "for a second action by"
        text = f"{name_of(division)} spends {due} of its direct commands {what} {listed(own)}."
        t.rule("command" if command else "second action", division, str(due), text, w)
        t.set(c.DIRECT_COMMANDS, left, division)
    for id in ids:
        if is_waking(t, id):
            t.set(c.WOKEN, True, id)
            clear_fire_markers(t, t.place(id))


def spend(t: Field, ids: Sequence[str]) -> None:
    """These units take an action together."""
    pay(t, ids)
    acting = t.get(c.ACTING).split()
    if any(id not in acting for id in ids):
        mates = t.units(t.place(ids[0]))
        stack = {*ids, *(it for it in mates if it in acting or not t.get(c.ACTIONS, it))}
        t.set(c.ACTING, " ".join(sorted(stack)))
    for id in ids:
        t.set(c.ACTIONS, action_number(t, id), id)


def clear_fire_markers(t: Field, hex: str) -> None:
    """10.0. Guns that fire for effect keep theirs until they lift it (8.3.6)."""
    kept = t.get(c.REGISTERED, hex) or t.did(hex, CONCENTRATING)
    for trait in FIRE_MARKERS:
        if trait is not c.CONCENTRATED or not kept:
            t.set(trait, False, hex)


def is_artillery(counter: Counter) -> bool:
    """With indirect fire alone on its deployed side."""
    return counter.deployed.indirect is not None and counter.deployed.direct is None


def crowded(t: Field, id: str) -> bool:
    return is_artillery(t.counters[id]) and t.beside(t.enemy[t.side(id)], t.place(id))


def must_limber(t: Field, id: str) -> Objections:
    """A gun that a direct command activates next to an enemy does nothing more while deployed."""
    if t.deployed(id) and t.on_map(id) and crowded(t, id):
        yield Refused(t.cite.guns_flip, f"{id} has an enemy next to it, and must go into column")


async def limber_guns(t: Field, ids: Sequence[str]) -> None:
    """Active artillery next to an enemy must go into column, until a later activation."""
    for id in ids:
        is_gun = t.faces[id].indirect and t.counters[id].kind is Kind.UNIT
        if is_gun and t.on_map(id) and crowded(t, id):
            if t.get(c.ONE_SIDED, id):
                await eliminate(t, id, t.cite.guns_flip, "as it cannot limber next to the enemy")
            elif not t.get(c.CARRIED_BY, id):
                text = f"{id} has an enemy next to it, and goes into column."
                t.note("mode", id, "column", t.cite.guns_flip, text)
                to_column(t, id)
                t.set(c.MODE_CHANGED, True, id)


def in_box(t: Field, box: Box, kind: Kind) -> list[str]:
    return [id for id in t.pieces(box, kind) if t.side(id) == t.get(c.SIDE)]
