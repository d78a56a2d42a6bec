"""Chapter 24: leaving the map, the victory check, and ties."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....rules import PIECE, Form, Objections, Order, SomeOf, Trait, Working, listed
from .. import actions, opportunity
from .. import components as c
from ..asking import unless
from ..components import Stage
from ..divisions import in_play
from ..field import Field, name_of, per_roster
from ..going import March, force_of, stops
from ..losses import take_off, tidy
from ..movement import cannot_move
from ..score import Prize, award, award_together, objectives
from ..seams import ORDERS, PLANS, TIE, Chapter, Offer
from ..zones import covers
from . import chemical, mines, nuclear
from .sides import NATO, SOVIET

AUTOBAHN, EXITED = "autobahn", "exited"
EXIT = Trait("exit", bool, False, "hex")
PRIZED: Trait[bool] = c.printed("exit_point", bool, False)
"""An SS21, PMP, GSP or TMM."""
SCORED = Trait("exit_scored", bool, False)
CLAIMED = Trait("exit_claimed", bool, False, "formation")
ESCORT = 5
_REMNANT = 6

VICTORY = Chapter(
    traits=(EXIT, PRIZED, SCORED, CLAIMED),
    boxes=(EXITED,),
    verbs={"exit": ("24.2", "by active Soviet units in an exit hex")},
)


def _at_exits(t: Field) -> list[str]:
    return [id for hex in t.having(EXIT) for id in t.held[SOVIET.side].get(hex, ())]


@VICTORY.at(ORDERS)
@per_roster
def _exiting(t: Field, side: str) -> Sequence[Offer]:
    def cannot(order: Order, id: str) -> Objections:
        yield from cannot_move(t, id, order.some("unit"))
        yield from unless(not t.get(EXIT, t.place(id)), "24.2", f"{id} is not in an exit hex")
        spent = not March(t, force_of(t, [id])).budget(id)
        yield from unless(spent, "10.2.3", f"its markers leave {id} no movement points")

    form = Form("exit", "24.2", SomeOf("unit", PIECE, lambda _: _at_exits(t), cannot))
    may_exit = side == SOVIET.side and t.having(EXIT)
    return [Offer(Stage.ACTIONS, form, partial(_exit, t))] if may_exit else []


async def _exit(t: Field, order: Order) -> None:
    hex, w = t.place(order.one("unit")), Working()

    def leaving() -> list[str]:
        return [id for id in order.some("unit") if t.place(id) == hex]

    def targets() -> opportunity.Targets:
        screened = any(t.deployed(it) for it in t.units(hex) if it not in leaving())
        seen = leaving() and not screened
        watching = opportunity.watchers(t, SOVIET.side, hex, hex, leaving()) if seen else ()
        return dict.fromkeys(watching, (hex,))

    actions.spend(t, leaving())
    why = f"{listed(leaving())}, leaving the map"
    await opportunity.react(t, NATO.side, targets, why, drawn_by=leaving())
    if not (units := leaving()) or stops(t, hex):
        return
    w.count("24.2", "units", len(units))
    w.rests_on("fg-exit-award")
    text = f"{listed(units)} leave{'s' * (len(units) == 1)} the map from {t.named(hex)}."
    t.rule("exit", units[0], hex, text, w, order)
    for id in (*force_of(t, units).escort, *units):
        take_off(t, id, EXITED)
    await tidy(t, hex)
    for id in t.stack(EXITED):
        escorted = len(_exited(t, t.counters[id].division)) > ESCORT
        if t.get(PRIZED, id) and escorted and not t.get(SCORED, id):
            award(t, SOVIET.side, 1, "24.2", f"bringing {id} off the map")
            t.set(SCORED, True, id)


def _exited(t: Field, division: str) -> Sequence[str]:
    return [id for id in t.stack(EXITED) if t.is_unit(id) and t.counters[id].division == division]


@VICTORY.at(PLANS)
def _plan_exits(t: Field, side: str) -> Iterator[str]:
    """A division too small to fight makes for the nearest exit, and the points of 24.3."""
    exits = t.having(EXIT)
    if side != SOVIET.side or not exits or t.get(c.PHASE) is not c.Phase.ACTIVATION:
        return
    for id in actions.ready(t):
        here = t.place(id)
        if len(t.members(t.counters[id].division)) <= _REMNANT:
            nearest = min(exits, key=partial(t.atlas.distance, here))
            yield f"exit {id}" if here == nearest else f"move {id} to {nearest}"
        elif here in exits and t.get(PRIZED, id):
            yield f"exit {id}"


def victory_check(t: Field) -> None:
    """24.3."""
    t.note("victory check", "", "made", "24.3", "There is a victory check.")
    award_together(t, _prizes(t))


def _prizes(t: Field) -> Iterator[Prize]:
    if road := sorted({hex for it in t.atlas.hexsides if it.feature == AUTOBAHN for hex in it[:2]}):
        if cut := next((hex for hex in road if _is_cut(t, hex)), None):
            yield Prize(NATO.side, 5, "24.3", f"cutting the autobahn in {t.named(cut)}")
        else:
            yield Prize(SOVIET.side, 10, "24.3", "an open autobahn")
    yield from objectives(t)
    gone = (it for it in t.divisions(SOVIET.side) if it not in in_play(t, SOVIET.side))
    if division := next((it for it in gone if _exited(t, it) and not t.get(CLAIMED, it)), None):
        yield Prize(SOVIET.side, 10, "24.3", f"the breakthrough of {name_of(division)}")
        t.set(CLAIMED, True, division)
    if not t.get(nuclear.FIRST_USER) and not t.get(chemical.USED):
        for side in t.seats:
            yield Prize(side, 3, "24.3", "a war without nuclear or chemical weapons")


def _is_cut(t: Field, hex: str) -> bool:
    if hex in t.held[NATO.side] or any(t.get(it, hex) == NATO.side for it in mines.TYPES.values()):
        return True
    entries, radius = t.having(c.ENTRY), t.title.ground.entry_radius
    return any(
        covers(t, id, hex) and all(t.atlas.distance(here, it) > radius for it in entries)
        for here, ids in t.held[NATO.side].items()
        for id in ids
    )


@VICTORY.at(TIE)
def _tiebreak(t: Field) -> str | None:
    """24.1."""
    if side := t.get(nuclear.FIRST_USER):
        return t.enemy[side]
    return NATO.side if t.get(chemical.USED) else None
