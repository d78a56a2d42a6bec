"""23.1 and 23.2: the French Forces of the Interior, and their ambushes."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ....rules import (
    HEX,
    PIECE,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Refused,
    Scalar,
    Trait,
    Working,
)
from .. import actions
from .. import components as c
from ..asking import Choice, allowed, always, unless
from ..chits import CHIT_TERMS, Terms
from ..components import Box, Kind
from ..dice import at_most
from ..field import Field, name_of
from ..going import ENTERING, Force, guarded
from ..losses import take_off, tidy
from ..seams import OBJECTIONS, Chapter, Deed, Interruption, Moment
from ..travel import relocate
from .displays import cite_counter, punch_out
from .evacuation import near_exit
from .sides import ALLIED, BUTLER, GERMAN, PARENT

FFI: Trait[bool] = c.printed("ffi", bool, False)
AMBUSH: Trait[bool] = c.printed("ambush", bool, False)
COST, QUALITY, ISOLATED_BEYOND, SPRUNG_ON = 2, 5, 5, 5

RESISTANCE = Chapter(
    traits=(FFI, AMBUSH),
    scenario_rules={"ambushes": 5},
    verbs={"ambush": ("23.2", "when a German unit moves far from the rest of its division")},
)


@RESISTANCE.at(Moment.ACTIVATION_ENDS)
async def _note_their_turn(t: Field) -> None:
    for id in t.having(FFI):
        if t.get(c.WOKEN, id):
            t.note("resistance", id, "activated", "23.1", f"{id} of the FFI has had its turn.")


def _add_ambushes(t: Field) -> None:
    """Those that the scenario does not list. They are of the division that pays for the FFI."""
    divisions, known = t.divisions(ALLIED.side), [*t.having(FFI), *t.having(AMBUSH)]
    payers = [*(t.counters[id].division for id in known), BUTLER, PARENT, *divisions]
    if not (payer := next((it for it in payers if it in divisions), "")):
        return
    formation = t.counters[known[0]].formation if known else "FFI"
    traits: dict[str, Scalar] = {"ambush": True, "division": name_of(payer)}
    traits |= {"formation": formation} if formation else {}
    for _ in range(t.setup.rules["ambushes"] - len(t.having(AMBUSH))):
        punch_out(t, ALLIED.side, "ambush", ["fire"], traits, Working(), Box.AVAILABLE)


@RESISTANCE.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    _add_ambushes(t)
    for id in t.having(AMBUSH):
        t.set(FFI, True, id)
        t.set(c.ONE_SIDED, True, id)
    for id in t.having(FFI):
        t.set(c.COMMAND_ONLY, True, id)
        t.set(c.COMMAND_COST, COST, id)
        t.set(c.FIXED_QUALITY, QUALITY, id)


@RESISTANCE.at(CHIT_TERMS)
def _no_chit(t: Field, chit: str, terms: Terms) -> Terms:
    formation = t.counters[chit].formation
    if formation and any(t.counters[id].formation == formation for id in t.having(FFI)):
        return evolve(terms, bar=Refused("23.1", "the FFI have no formation chit to buy"))
    return terms


@RESISTANCE.at(OBJECTIONS)
def _objections(t: Field, deed: Deed) -> Objections:
    id = deed.unit
    if deed.verb == "act" and t.get(FFI, id) and t.chit_kind != actions.COMMAND:
        yield Refused("23.1", f"{id} is of the FFI, and acts only on the direct command chit")
    elif deed.verb == "ride" and t.get(AMBUSH, id):
        yield Refused("23.2", f"{id} is an ambush, and cannot be carried")


def _is_isolated(t: Field, id: str, hex: str) -> bool:
    """The unit may not have been put down in the hex yet."""
    company = (
        t.place(it.id)
        for it in t.members(t.counters[id].division)
        if it.id != id and it.id in t.units(t.place(it.id)) and not t.get(c.IS_MARKER, it.id)
    )
    return all(t.atlas.distance(hex, it) > ISOLATED_BEYOND for it in company)


def _bands(t: Field) -> list[str]:
    """Those off the map first."""
    able = (id for id in t.having(AMBUSH) if t.on_map(id) or t.place(id) == Box.AVAILABLE)
    return sorted(able, key=t.on_map)


@RESISTANCE.at(ENTERING)
def _straggling(t: Field, force: Force, hex: str) -> Interruption | None:
    if force.side != GERMAN.side:
        return None
    units = [id for id in force.units if not t.get(c.IS_MARKER, id)]
    # Transport and its load are one unit (15.0), but a tank and its riders are two.
    riders = [it for id in units if t.counters[id].kind is Kind.UNIT for it in t.passengers(id)]
    divisions = [t.counters[id].division for id in (*units, *riders)]
    alone = (id for id in units if divisions.count(t.counters[id].division) == 1)
    straggler = next((id for id in alone if _is_isolated(t, id, hex)), "")
    return partial(_offer_ambush, t, straggler, hex) if straggler and _bands(t) else None


def _wrong_site(t: Field, beside: str, hex: str) -> Objections:
    if hex in t.held[GERMAN.side]:
        yield Impossible("23.2", f"the enemy holds {hex}")
    yield from unless(hex not in t.atlas.neighbours[beside], "23.2", f"{hex} is not by {beside}")
    near = hex in guarded(t, ALLIED.side)
    yield from unless(near, "18.0", f"{hex} is too near an enemy reinforcement hex")
    yield from unless(hex in near_exit(t), "22.3", f"{hex} is too near the exit")
    yield from unless(t.get(c.ON_FIRE, hex), "8.8.1", f"{hex} is on fire")


def _advice(t: Field, sites: list[str]) -> Iterator[str]:
    """The best cover, with a band that is not in place already."""
    empty = [it for it in sites if not t.units(it)]
    if empty and not t.on_map(id := _bands(t)[0]):
        best = min(empty, key=lambda it: t.figure("terrain", t.terrain(it), "defense"))
        yield f"ambush {id} at {best}"


async def _offer_ambush(t: Field, straggler: str, hex: str) -> None:
    sites = [it for it in t.atlas.neighbours[hex] if allowed(_wrong_site(t, hex, it))]
    if t.place(straggler) != hex or not sites:
        return
    band = OneOf("unit", PIECE, always(_bands(t)))
    site = OneOf("hex", HEX, always(sites), lambda _, it: _wrong_site(t, hex, it), lead="at")
    forms = [Form("ambush", "23.2", band, site, settled_by="ambush"), Form("pass", "23.2")]
    prompt = f"{straggler} is far from its division in {hex}. Try an ambush?"
    question = Choice(ALLIED.side, "ambush", hex, prompt, "23.2", forms, "pass")
    question.advice = lambda: next(_advice(t, sites), "pass")
    if (order := await t.ask(question)).verb == "ambush":
        await _spring(t, order)


async def _spring(t: Field, order: Order) -> None:
    id, hex, w = order.one("unit"), order.one("hex"), Working()
    if t.on_map(id):
        left = t.place(id)
        t.note("resistance", id, "withdrawn", "23.2", f"{id} melts away from {left}.")
        take_off(t, id, Box.AVAILABLE)
        await tidy(t, left)
    w.rests_on("mo-ambush-arrival")
    cite_counter(t, id, "ambush", "fire", w)
    die = await at_most(t, ALLIED.side, SPRUNG_ON, "the ambush of", id)
    if w.count("23.2", "die", die) <= w.count("23.2", "placed on at most", SPRUNG_ON):
        t.rule("ambush", id, "placed", f"{id} springs an ambush from {t.named(hex)}.", w, order)
        await relocate(t, [id], hex)
        near = (it for at in t.atlas.neighbours[hex] for it in t.held[GERMAN.side].get(at, ()))
        await actions.limber_guns(t, [it for it in near if actions.is_active(t, it)])
    else:
        t.rule("ambush", id, "failed", f"The ambush of {id} fails to gather.", w, order)
