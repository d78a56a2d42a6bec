"""Who may fire at what, and the parts of an order that name them. Nothing here is rolled."""

from collections.abc import Callable, Iterable, Sequence

from ...rules import PIECE, Impossible, Number, Objections, Order, Refused, SomeOf
from .components import Kind, Side, Target
from .field import Field
from .fire import WORST_DIFFERENTIAL, differential, exposed_to
from .spotting import Look, observers_for, unspotted
from .units import Ride, Troop

HEAVY_GUN = 100
HEAVY_GUN_RANGES = (7, 14)
"""24.5b: as far as it rolls unmodified, and as far as it rolls at all."""


def not_ours(t: Field, side: Side, id: str, rule: str) -> Objections:
    """Whether a unit is there to be ordered."""
    if id not in t.units or t.units[id].side is not side:
        yield Impossible(rule, f"{id} is not an {side.label} unit")
    elif t.place(id) not in t.atlas:
        yield Impossible(rule, f"{id} is not on the map")


def anywhere(*_: object) -> Objections:
    """For a part whose candidates are only the likely ones."""
    return iter(())


def no_weapon(t: Field, firer: Troop, hex: str, *, point: bool) -> Objections:
    unit, range = firer.unit, t.ground.distance(firer.hex, hex)
    if point and not unit.is_point_firer:
        yield Refused("3.2b", f"{firer.id} is an area firer, and cannot make a Point Fire")
    elif not unit.fire and not (firer.is_infantry and range <= 1):
        yield Refused("3.2a", f"{firer.id} has no weapon")
    elif range > unit.reach:
        rule = "12.1b" if point else "11.1e" if unit.is_point_firer else "11.1a"
        yield Refused(rule, f"{hex} is {range} hexes from {firer.id}, which reaches {unit.reach}")


def cannot_hurt(t: Field, firer: Troop, hex: str) -> Objections:
    """3.2b: an Area Fire needs something in the hex that this firer may attack."""
    stack = t.at(hex, firer.unit.side.enemy)
    classes = {it.target for it in stack if it.ride is not Ride.INSIDE}
    if exposed_to([firer], stack) or (Target.POINT in classes and heavy_guns(t, [firer], hex)):
        return
    reason = f"an Area Fire by {firer.id} can hurt nothing in {hex}"
    if not any(cannot_roll(t, firer, hex)):
        reason += ", though it may make AT Rolls by themselves"
    yield Refused("11.1b" if Target.BOTH in classes else "11.1a", reason)


def cannot_pierce(firer: Troop, targets: Sequence[Troop]) -> Objections:
    if (difference := differential([firer], targets)) < WORST_DIFFERENTIAL:
        yield Refused("12.1c", f"{firer.id} cannot fire at a differential of {difference}")


def cannot_roll(t: Field, firer: Troop, hex: str) -> Objections:
    if not firer.is_infantry:
        yield Refused("16.1a", f"{firer.id} is not infantry, and makes no AT Rolls")
    elif firer.hosts or firer.motorized:
        yield Refused("16.1a", f"{firer.id} is mounted, and makes no AT Rolls")
    elif t.ground.distance(firer.hex, hex) > 1:
        yield Refused("16.1d", f"{hex} is more than one hex from {firer.id}")


def hard_targets(
    t: Field,
    side: Side,
    among: Callable[[Order], Iterable[Troop]],
    *,
    lead: str = "",
    also: Callable[[Order], Objections] | None = None,
) -> SomeOf:
    """The part of an order that names units of `side` for Point Fire or AT Rolls (12.2a)."""

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "12.0")
        target, others = t.troop(id), order.some("target")
        if target.target is Target.AREA:
            yield Impossible("9.2b", f"{id} is an area target")
        if target.ride is Ride.INSIDE:
            yield Impossible("10.0f", f"{id} is inside its carrier")
        hex = t.place(others[0]) if others else "".join(order.some("hex"))
        if hex and target.hex != hex:
            yield Impossible("9.1g", f"{id} is not in {hex}, and a fire has one target hex")
        if also:
            yield from also(order)

    def candidates(order: Order) -> list[str]:
        return [it.id for it in among(order) if it.is_hard]

    return SomeOf("target", PIECE, candidates, unless, lead=lead, optional=bool(lead))


def steps_of_each(t: Field) -> Number:
    """The part of an order that holds AT Rolls to so many steps of each target (16.0)."""

    def among(order: Order) -> range:
        return range(1, max((t.troop(id).size for id in order.some("target")), default=0))

    def unless(order: Order, number: str) -> Objections:
        if not order.some("target") or not int(number):
            yield Impossible("16.0", "`each` goes with AT Rolls, and is at least 1")

    return Number("each", among, unless, lead="each", optional=True)


def mortar_observers(
    t: Field, side: Side, look: Callable[[Order], Look], *, must_spot: bool = False
) -> SomeOf:
    """The part of an order that names who observes for its mortars (24.3a)."""

    def among(order: Order) -> list[str]:
        mortars = (it for it in t.troops(order.some("unit")) if it.unit.kind is Kind.MORTAR)
        return sorted({eye.id for it in mortars for eye in observers_for(t, it, look(order))})

    def unless(order: Order, id: str) -> Objections:
        yield from not_ours(t, side, id, "24.3a")
        if id not in among(order):
            yield Refused("24.3a", f"{id} cannot observe for any mortar in this fire")
        elif must_spot:
            yield from unspotted(t, t.troop(id), look(order), "24.3b")

    return SomeOf("observer", PIECE, among, unless, lead="observer", optional=True)


def heavy_guns(t: Field, firers: Sequence[Troop], hex: str) -> list[Troop]:
    """24.5b, 24.6b: those that may also roll against Point targets."""
    guns = filter(is_heavy_gun, firers)
    return [it for it in guns if t.ground.distance(it.hex, hex) <= HEAVY_GUN_RANGES[1]]


def is_heavy_gun(troop: Troop) -> bool:
    unit = troop.unit
    return unit.kind in (Kind.INFANTRY_GUN, Kind.ARTILLERY) and unit.caliber >= HEAVY_GUN
