"""Chapter 27: setting a scenario up."""

from collections.abc import Sequence

from ...rules import (
    HEX,
    PIECE,
    WORD,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    SomeOf,
    owned,
)
from . import command, transport
from . import components as c
from .components import Box, Kind, Mode, Side
from .field import Field
from .force import gait_of
from .losses import Toll, overstacked, reduce
from .modes import MODES
from .units import Ride, Troop, doing, ids_of


async def set_up(t: Field) -> bool:
    """One order of a side's set-up. When it is done, the side writes its Op Sheets (27.1f)."""
    side = t.phasing
    waiting = [id for id in t.stack(Box.SETUP) if t.side(id) == side]
    losers = _owing_losses(t, side)
    forms = [_place_form(t, side, waiting), transport.mount_form(t, side), _mine_form(t, side)]
    if losers:
        forms.append(_loss_form(t, losers))
    undone = [Refused("27.1a", f"{waiting[0]} is not set up")] if waiting else []
    undone += [Refused("27.1e", "the starting losses are not all taken")] * bool(losers)
    forms.append(Form("end", "27.1a", unless=undone))
    order = await t.ask(Question(side, "set-up", "", "Set up your units", "27.1a", forms))
    if order.verb == "place":
        _place(t, order)
    elif order.verb == "mount":
        await transport.mount(t, order)
    elif order.verb == "mine":
        hex = order.one("hex")
        t.note("mine laying", hex, "laid", "21.1", f"Mines are laid in {hex}.")
        t.set(c.MINEFIELD, True, hex)
        t.add(c.MINES, -1, t.staff(side))
    elif order.verb == "lose":
        id = order.one("unit")
        t.note("loss", id, "reduced", "27.1e", f"{id} starts a step down.")
        t.add(c.STARTING_LOSSES, -1, owned(side, t.units[id].battalion))
        reduce(t, id, t.troop(id).steps - 1, Toll())
    elif t.uses_command:
        await t.privately(side, "rally points", lambda: _first_rally_points(t, side))
        await command.confer(t, side)
    return order.verb == "end"


async def _first_rally_points(t: Field, side: Side) -> str:
    """Until a sheet gives it one, a unit rallies where it set up."""
    for id in t.roster[side]:
        t.set(c.RALLY, t.get(c.RALLY, id) or t.whereabouts(id), id)
    return ""


def zone(t: Field, id: str) -> list[str]:
    """27.1a."""
    centres, radius = t.get(c.SETUP_HEX, id).split(), t.get(c.SETUP_RADIUS, id)
    return t.ground.around(tuple(centres), radius) or t.atlas.ids


def _afoot(t: Field, ids: Sequence[str]) -> list[str]:
    """27.1b: a passenger that is placed without its carrier sets up dismounted."""
    return [id for id in ids if not {*t.troop(id).hosts} & {*ids}]


def _place_form(t: Field, side: Side, waiting: list[str]) -> Form:
    def posed(order: Order) -> list[Troop]:
        ids, mode = order.some("unit"), "".join(order.some("mode"))
        riders = t.passengers(ids)
        loose = [t.troop(id)._replace(ride=Ride.NONE, hosts=()) for id in _afoot(t, ids)]
        return [*(it._replace(motorized=mode == "drive") if mode else it for it in loose), *riders]

    def not_waiting(_: Order, id: str) -> Objections:
        if id not in waiting:
            yield Impossible("27.1a", f"{id} is not waiting to be set up by this side")

    def bad_mode(order: Order, mode: str) -> Objections:
        for id in order.some("unit"):
            if mode == "drive" and not t.units[id].carrier_movement:
                yield Impossible("24.2b", f"{id} has no Integrated Carriers")

    def bad_hex(order: Order, hex: str) -> Objections:
        if t.at(hex, side.enemy):
            yield Impossible("5.2b", f"{hex} holds enemy units")
        troops = posed(order)
        for it in (it for it in troops if not it.hosts):
            centres = t.get(c.SETUP_HEX, it.id).split()
            gap = min((t.ground.distance(hex, at) for at in centres), default=0)
            if gap > (radius := t.get(c.SETUP_RADIUS, it.id)):
                yield Refused("27.1a", f"{it.id} sets up within {radius} of {' or '.join(centres)}")
            if t.ground.entry("", hex, gait_of(it), True).barred_by == "20.1f":
                yield Refused("20.1f", f"{hex} is prohibited to {it.id}")
        if overstacked([*t.at(hex, side), *troops]):
            yield Refused("27.1c", f"{hex} would be overstacked")

    return Form(
        "place",
        "27.1a",
        SomeOf(
            "unit", PIECE, lambda _: [it for it in waiting if not t.troop(it).hosts], not_waiting
        ),
        OneOf("mode", WORD, lambda _: MODES, bad_mode, optional=True),
        OneOf("hex", HEX, lambda order: zone(t, order.one("unit")), bad_hex, lead="at"),
    )


def _place(t: Field, order: Order) -> None:
    ids, hex, mode = order.some("unit"), order.one("hex"), "".join(order.some("mode"))
    t.note("set-up", hex, len(ids), "27.1a", f"{doing(ids, 'sets', 'set')} up in {t.named(hex)}.")
    afoot = _afoot(t, ids)
    t.mark(c.MOUNTED_ON, "", afoot)
    for id in (*afoot, *ids_of(t.passengers(ids))):
        t.move(id, hex)
    if mode:  # 27.1b
        t.mark(c.MODE, Mode.FIRE if mode == "fire" else Mode.MOVE, afoot)
        t.mark(c.MOTORIZED, mode == "drive", afoot)


def _mine_form(t: Field, side: Side) -> Form:
    """21.1."""
    enemy = [id for id in t.stack(Box.SETUP) if t.side(id) != side]

    def near(_: Order) -> list[str]:
        """Likely hexes. Any may be named."""
        zones = (t.get(c.SETUP_HEX, id).split() for id in t.roster[side])
        held = t.occupied(side) or [hex for centres in zones for hex in centres]
        return t.ground.around(tuple(held), 2) or t.atlas.ids

    def bad_hex(_: Order, hex: str) -> Objections:
        if hex in t.conditions.mines or t.ground.is_water(hex) or t.at(hex, side.enemy):
            yield Impossible("21.1", f"{hex} is mined already, all water, or held by the enemy")
        if any(hex in zone(t, id) for id in enemy):
            yield Refused("21.1", f"enemy units may set up in {hex}")

    left = t.get(c.MINES, t.staff(side))
    none = [] if left else [Impossible("21.1", "no minefields are left to lay")]
    return Form("mine", "21.1", OneOf("hex", HEX, near, bad_hex), unless=none)


def _owing_losses(t: Field, side: Side) -> list[str]:
    """27.1e: the units that the starting losses may come from."""

    def owes(id: str) -> bool:
        formation = owned(side, t.units[id].battalion)
        kind: Kind | None = t.get(c.LOSSES_FROM, formation)
        is_loose = not t.passengers([id])
        is_listed = t.get(c.STARTING_LOSSES, formation) > 0 and kind in (None, t.units[id].kind)
        return is_listed and is_loose and t.place(id) not in (Box.OFF_MAP, Box.ELIMINATED)

    return [id for id in t.roster[side] if owes(id)] if t.having(c.STARTING_LOSSES) else []


def _loss_form(t: Field, losers: list[str]) -> Form:
    def unless(_: Order, id: str) -> Objections:
        if id not in losers:
            yield Impossible("27.1e", f"no starting loss comes from {id}")
        fellows = (it for it in losers if t.units[it].battalion == t.units[id].battalion)
        least = min(fellows, key=lambda it: t.get(c.LOST, it))
        if t.get(c.LOST, least) < t.get(c.LOST, id):
            yield Refused("27.1e", f"losses are spread evenly, and {least} has fewer")

    return Form("lose", "27.1e", OneOf("unit", PIECE, lambda _: losers, unless))
