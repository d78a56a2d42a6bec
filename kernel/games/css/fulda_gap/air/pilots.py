"""29.8 and chapter 21: where downed pilots land, how they move, and their capture."""

from functools import partial
from heapq import heappop, heappush

from .....rules import HEX, Form, Objections, OneOf, Order, Refused, Working
from ... import components as c
from ...asking import Choice
from ...components import Box, Kind, Mobility
from ...dice import d6, d10
from ...events import create
from ...field import Field
from ...going import ENTERING, Force, changes_of, going_for
from ...ground import Pace, ground_of
from ...score import award
from ...seams import Chapter, Interruption, Moment
from ..banks import bank_beyond, choose_bank, put_on_bank
from ..features import BANK, Bank
from ..others import PILOT, in_hex, on_map
from .display import DISPLAY

PILOTS = Chapter(verbs={"evade": ("21.1", "to move a downed pilot, on the refugee chit")})


async def bail_out(t: Field, aircraft: str, origin: str) -> None:
    side, w = t.side(aircraft), Working()
    w.rests_on("fg-pilots")
    way = w.count("29.8", "direction", await d6(t, side, "the drift of the pilot of", aircraft))
    far = w.count("29.8", "distance", await d10(t, side, "the distance of the pilot of", aircraft))
    hex: str | None = origin
    for _ in range(far):
        hex = hex and t.atlas.ring[hex][way - 1]
    if hex is None:
        t.rule("pilot", aircraft, "lost", f"The pilot of {aircraft} comes down off the map.", w)
        return
    number = 1
    while t.find_piece(id := f"{side}-pilot-{number}"):
        number += 1
    t.rule("pilot", id, hex, f"{id}, from {aircraft}, comes down in {t.named(hex)}.", w)
    create(t, id, side, hex, {c.TYPE.name: PILOT, c.KIND.name: Kind.OTHER.value})
    await _capture(t)
    await choose_bank(t, id)


@PILOTS.at(Moment.CUP_FILLED)
async def _capture(t: Field) -> None:
    """Also once the reinforcements are placed, as they enter no hex."""
    for id in on_map(t, PILOT):
        if (hex := t.place(id)) in t.held[enemy := t.enemy[t.side(id)]]:
            t.note("capture", id, "captured", "21.3", f"{id} is captured in {t.named(hex)}.")
            t.move(id, Box.ELIMINATED)
            award(t, enemy, 1, "24.2", f"the capture of {id}")


@PILOTS.at(ENTERING)
def _come_upon(t: Field, force: Force, hex: str) -> Interruption | None:
    found = any(t.side(id) != force.side for id in in_hex(t, PILOT, hex))
    return partial(_capture, t) if found else None


async def evade(t: Field) -> None:
    """21.1: on the refugee chit."""
    for id in on_map(t, PILOT):
        await _walk(t, id)


def _walks(t: Field, id: str, allowance: int) -> dict[str, tuple[Bank, tuple[str, ...]]]:
    """The way on foot to each hex in reach, and the bank that it ends on (6.3.2)."""
    side, start, ground = t.side(id), t.place(id), ground_of(t)
    changes = changes_of(t, going_for(t, Force(side, start, ())))
    closed = {*t.held[t.enemy[side]], *t.having(c.ON_FIRE)}
    found: dict[str, tuple[Bank, tuple[str, ...]]] = {}
    queue: list[tuple[int, str, Bank, tuple[str, ...]]] = [(0, start, t.get(BANK, id), ())]
    seen = set()
    while queue:
        halves, here, bank, path = heappop(queue)
        if (here, bank) in seen:
            continue
        seen.add((here, bank))
        found.setdefault(here, (bank, path))
        for there in (it for it in t.atlas.neighbours[here] if it not in closed):
            costs = ground.ways(t, Pace(Mobility.LEG), changes, here, there).values()
            affordable = costs and halves + min(costs) <= 2 * allowance
            if affordable and (beyond := bank_beyond(t, here, bank, there)):
                heappush(queue, (halves + min(costs), there, beyond, (*path, there)))
    return {hex: found[hex] for hex in sorted(found) if hex != start}


async def _walk(t: Field, id: str) -> None:
    side, w = t.side(id), Working()
    w.rests_on("fg-pilots")
    allowance = w.count("21.1", "movement points", t.figure(DISPLAY, "pilot-move", side, w))
    if not (walks := _walks(t, id, allowance)):
        return
    havens = [it for it in t.having(c.ENTRY) if t.get(c.ENTRY, it) == side]

    def too_far(_: Order, hex: str) -> Objections:
        if hex not in walks:
            yield Refused("21.1", f"{id} cannot reach {hex} on {allowance} movement points")

    def safety(hex: str) -> int:
        if havens:
            return -min(t.atlas.distance(hex, it) for it in havens)
        return min((t.atlas.distance(hex, it) for it in t.held[t.enemy[side]]), default=0)

    to = OneOf("hex", HEX, lambda _: list(walks), too_far, lead="to")
    forms, prompt = [Form("evade", "21.1", to), Form("pass", "21.1")], f"Move {id}?"
    question = Choice(side, "evade", id, prompt, "21.1", forms, "pass")
    question.advice = lambda: f"evade to {max(walks, key=safety)}"
    if (order := await t.ask(question)).verb == "pass" or (hex := order.one("hex")) == t.place(id):
        return
    t.rule("evasion", id, hex, f"{id} makes for {t.named(hex)}.", w, order)
    bank, path = walks.get(hex, (t.get(BANK, id), ()))
    t.move(id, hex, path[:-1])
    put_on_bank(t, id, bank)
    if hex in havens:
        t.note("evasion", id, "safe", "21.1", f"{id} has reached safety.")
        t.move(id, Box.REMOVED)
    await _capture(t)
