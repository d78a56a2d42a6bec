"""Checking an opening position, and adding the chits and the rest that follow from it."""

from ...rules import NEUTRAL, Scalar, UnusableInput, advice, traits_in
from . import actions, activation
from . import components as c
from .chits import kinds_of
from .components import Box, Kind, Mode, Phase
from .events import create
from .field import Field, name_of
from .losses import share_status
from .seams import CHAPTERS, Moment
from .stacking import crowding

_Chits = dict[str, tuple[str, dict[str, Scalar]]]


def prepare(t: Field) -> None:
    _check_sides(t)
    _check_pieces(t)
    _add_chits(t)
    for id in t.counters:
        if t.is_unit(id) and t.counters[id].kind is not Kind.UNIT:
            t.set(c.MODE, Mode.COLUMN, id)
    for side, stacks in t.held.items():
        for division in t.divisions(side):
            if t.get(c.MAX_QUALITY, division) is None:
                t.set(c.MAX_QUALITY, t.get(c.TROOP_QUALITY, division), division)
        for hex in sorted(stacks):
            share_status(t, hex)
            excess, mixed = crowding(t, hex)
            t.set(c.EXCESS, excess, hex)
            t.set(c.MIXED, mixed, hex)
            if t.get(c.OBJECTIVE, hex):
                t.set(c.CONTROL, side, hex)
    if t.get(c.PHASE) is Phase.ACTIVATION:
        activation.take_over(t, _first_chit(t))
    elif t.get(c.ACTIVE):
        raise UnusableInput("`active` names the chit in play, so the phase must be activation")
    t.set(c.SIDE, t.get(c.SIDE) or t.title.seats[0].side)
    next(t.reach(Moment.SET_UP).__await__(), None)


def _check_sides(t: Field) -> None:
    for trait in (it for chapter in t.joined(CHAPTERS) for it in chapter.side_traits):
        for subject in t.having(trait):
            if (side := t.get(trait, subject)).casefold() not in t.seats:
                raise UnusableInput(f"{trait.name} is {side!r}{advice(side, list(t.seats))}")
            t.set(trait, side.casefold(), subject)
    for trait in traits_in(c):
        for subject in t.having(trait) if trait.on == "formation" else ():
            if subject not in (known := t.divisions(t.owner(subject))):
                names = [name_of(it) for it in known]
                wrong = name_of(subject)
                raise UnusableInput(f"no piece is of the division {wrong!r}{advice(wrong, names)}")


def _check_pieces(t: Field) -> None:
    for id, counter in t.counters.items():
        place, enters = t.place(id), t.get(c.ENTERS, id)
        if counter.kind in (Kind.CHIT, Kind.OTHER):
            continue
        if counter.side == NEUTRAL:
            raise UnusableInput(f"{id} is a {counter.kind}, and must belong to a side")
        if place in t.held[counter.side] and place in t.held[t.enemy[counter.side]]:
            raise UnusableInput(f"{place} holds units of both sides")
        if place in t.atlas and place not in t.held[counter.side]:
            raise UnusableInput(f"{id} is in {place} with no unit of its side (rule 12.1)")
        if enters and not t.atlas.find(enters):
            raise UnusableInput(f"{id} enters at {enters!r}, which is not on the map")
        if place == Box.ARRIVING and counter.kind is Kind.UNIT and not enters:
            raise UnusableInput(f"{id} is arriving, but `enters` names no hex (rule 18.0)")
        if (carrier := t.get(c.CARRIED_BY, id)) and t.board.places.get(carrier) != place:
            raise UnusableInput(f"{id} is carried by {carrier!r}, which is not with it")


def _implied_chits(t: Field) -> _Chits:
    """One for each division and formation, and those that are always in the cup."""
    found: _Chits = {f"{it}-command": (it, {"chit": actions.COMMAND}) for it in t.seats}
    for name, kind in kinds_of(t).items():
        if kind.standing and name != actions.COMMAND:
            found[name] = NEUTRAL, {"chit": name}
    for side in t.seats:
        for division in t.divisions(side):
            name = name_of(division)
            found[name] = side, {"chit": actions.DIVISION, "division": name}
            for formation in sorted(
                {it.formation for it in t.members(division) if not it.is_divisional}
            ):
                traits: dict[str, Scalar] = {"chit": actions.FORMATION, "division": name}
                if formation in found:
                    raise UnusableInput(f"{formation!r} names two formations or divisions")
                found[formation] = side, traits | {"formation": formation}
    return found


def _add_chits(t: Field) -> None:
    implied, active = _implied_chits(t), t.get(c.ACTIVE)
    under_way = t.get(c.PHASE) in (Phase.DRAW, Phase.ACTIVATION)
    if t.get(c.PHASE) is Phase.ACTIVATION and not active:
        sides = [t.get(c.SIDE)] if t.get(c.SIDE) else [it for it in t.seats if t.held[it]]
        side = next(iter(sides), t.title.seats[0].side)
        units = t.units_of(side)
        active = name_of(t.counters[units[0]].division) if units else f"{side}-command"
        t.set(c.ACTIVE, active)
    for id, (side, traits) in implied.items():
        if (listed := t.find_piece(id)) is None:
            standing = under_way and kinds_of(t)[str(traits["chit"])].standing
            box = Box.CUP if standing else Box.CHITS
            box = Box.IN_PLAY if id.casefold() == active.casefold() else box
            create(t, id, side, box, {c.TYPE.name: "chit", **traits})
        elif t.counters[listed].kind is not Kind.CHIT:
            raise UnusableInput(f"{id} is the name of a chit, so no other piece can have that id")
        else:
            for trait in (c.CHIT, c.DIVISION, c.FORMATION):
                t.set(trait, t.get(trait, listed) or str(traits.get(trait.name, "")), listed)
    for id, counter in t.counters.items():
        if counter.kind is Kind.CHIT and (kind := t.get(c.CHIT, id)) not in kinds_of(t):
            raise UnusableInput(f"{id} is a chit of kind {kind!r}{advice(kind, [*kinds_of(t)])}")


def _first_chit(t: Field) -> str:
    name = t.get(c.ACTIVE)
    chits = [id for id, it in t.counters.items() if it.kind is Kind.CHIT and it.side in t.seats]
    if (chit := t.find_piece(name)) is None or chit not in chits:
        raise UnusableInput(f"`active` is {name!r}, which is no side's chit{advice(name, chits)}")
    if t.place(chit) == Box.CUP:
        raise UnusableInput(f"{chit} is in the cup, so it cannot be the chit in play")
    return chit
