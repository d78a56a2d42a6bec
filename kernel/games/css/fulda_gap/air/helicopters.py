"""29.9: when helicopters are active, their sorties, and their losses."""

from collections.abc import Iterator, Sequence

from .....rules import PIECE, Form, Impossible, Objections, OneOf, Order, Refused, Working
from ... import actions
from ... import components as c
from ...asking import allowed
from ...attacks import FIRED, OPPORTUNITY, STRUCK, Attack
from ...components import Box, Mode, Stage
from ...field import Field, per_roster
from ...going import guarded
from ...score import award
from ...seams import ORDERS, PLANS, Chapter, Moment, Offer
from ..contamination import PROTECTED, is_tainted, protect, unprotect
from ..others import HELICOPTER, of_type
from .combat import Fate, sam_fire
from .display import CORPS, OF_CORPS, OFF_BOARD, Area, Sky
from .flak import EFFECTS, fire_on_leaving, watchers
from .flight import route_part
from .gunnery import attack, best_post
from .pilots import bail_out

RULE = "29.9"
HELICOPTERS = Chapter(
    traits=(OF_CORPS,),
    boxes=(OFF_BOARD, CORPS),
    verbs={
        "sortie": (RULE, "by an active helicopter, or by one of a helo strike"),
        "flak": (RULE, "when a helicopter leaves a hex in a fire zone, or guides a missile"),
    },
)


@HELICOPTERS.at(Moment.SET_UP)
async def _set_up(t: Field) -> None:
    """In column, a helicopter takes no cover from the terrain under it."""
    for id in of_type(t, HELICOPTER):
        t.set(c.MODE, Mode.COLUMN, id)
        if t.place(id) == CORPS:
            t.set(OF_CORPS, True, id)


@HELICOPTERS.at(STRUCK)
async def _hit(t: Field, attack: Attack) -> None:
    """The result is applied once the shot is over. At its base, it has no flight to abort."""
    if not attack.results or attack.target not in of_type(t, HELICOPTER):
        return
    fate = Fate.SHOT_DOWN if "E" in attack.results else Fate.ABORTED
    if attack.kind != OPPORTUNITY:
        attack.working.rests_on("fg-parked-helicopter")
    if attack.kind == OPPORTUNITY or fate is Fate.SHOT_DOWN:
        attack.effects.append(attack.working.count(RULE, "the helicopter is", EFFECTS[fate]))
    attack.results = ()


@HELICOPTERS.at(FIRED)
async def _wrecked(t: Field, attack: Attack) -> None:
    """Only opportunity fire reaches one in flight, and its sortie applies that."""
    parked = attack.kind != OPPORTUNITY and attack.target in of_type(t, HELICOPTER)
    if parked and EFFECTS[Fate.SHOT_DOWN] in attack.effects:
        destroy(t, attack.target, RULE, f"at its base in {t.named(attack.hex)}")


def destroy(t: Field, id: str, rule: str, how: str) -> None:
    """`how` follows the words "is eliminated"."""
    t.note("loss", id, "eliminated", rule, f"{id} is eliminated {how}.")
    t.move(id, Box.ELIMINATED)
    if points := t.setup.rules["points-per-unit"]:
        award(t, t.enemy[t.side(id)], points, "24.2", id)


def divisional(t: Field, side: str) -> list[str]:
    """Those that chits activate: on a division's display, or based on the map."""
    own = (id for id in of_type(t, HELICOPTER) if t.side(id) == side and not t.get(OF_CORPS, id))
    return [id for id in own if t.place(id) == OFF_BOARD or t.on_map(id)]


def idle(t: Field, id: str) -> Objections:
    """Why a helicopter has no action to take under the chit in play."""
    chit, kind = t.get(c.ACTIVE), t.chit_kind
    if id not in divisional(t, t.get(c.SIDE)):
        if t.get(OF_CORPS, id) and t.side(id) == t.get(c.SIDE):
            yield Impossible(RULE, f"{id} flies only in a helo strike, on the air chit")
        yield Impossible(RULE, f"{id} is not a helicopter of yours that can fly")
    elif not t.on_map(id) and kind != actions.DIVISION:
        yield Refused(RULE, f"{id} is off the map, and flies only on its division's chit")
    elif not t.on_map(id) and t.get(c.ACTIONS, id):
        yield Refused("5.1.2", f"{id} is off the map and out of command: it has no second action")
    elif kind == actions.COMMAND or t.get(c.ACTIONS, id):
        yield from actions.idle(t, id)
    elif t.counters[chit].division != t.counters[id].division:
        yield Refused(RULE, f"the {chit} chit does not activate {id}")


def take_action(t: Field, id: str) -> None:
    actions.spend(t, [id])
    t.set(c.WOKEN, True, id)


@HELICOPTERS.at(ORDERS)
@per_roster
def _sorties(t: Field, side: str) -> Sequence[Offer]:
    if not of_type(t, HELICOPTER):
        return ()

    async def carry_out(order: Order) -> None:
        take_action(t, order.one("helicopter"))
        await sortie(t, Sky(), order)

    who = OneOf("helicopter", PIECE, lambda _: divisional(t, side), lambda _, id: idle(t, id))
    return [Offer(Stage.ACTIONS, Form("sortie", RULE, who, route_part(t)), carry_out)]


@HELICOPTERS.at(PLANS)
def _plan_sorties(t: Field, side: str) -> Iterator[str]:
    """Once an activation, when the actions have begun."""
    if t.get(c.STAGE) is Stage.ACTIONS:
        for id in divisional(t, side):
            fresh = not t.get(c.ACTIONS, id) and allowed(idle(t, id))
            if fresh and (post := best_post(t, id)):
                yield f"sortie {id} to {post}"


async def sortie(t: Field, sky: Sky, order: Order) -> None:
    id, path, w = order.one("helicopter"), order.some("path"), Working()
    home = t.place(id)
    back = path[-2] if len(path) > 1 else home if t.on_map(id) else ""
    w.count(RULE, "hexes", len(path))
    w.rests_on("fg-helicopter-sortie")
    t.rule("helicopter", id, path[-1], f"{id} sets out for {t.named(path[-1])}.", w, order)
    if t.get(PROTECTED, id) and t.get(c.ACTIONS, id) < actions.SPENT and not is_tainted(t, home):
        unprotect(t, [id])  # 27.4: it has activated anew, and has no reason to keep the marker.
    if not t.on_map(id):
        t.move(id, path[0])
        path = path[1:]
    protect_if_exposed(t, id)
    fate = await sam_fire(t, sky, id, Area.BATTLEFIELD)
    if fate is Fate.UNHARMED:
        fate = await _fly(t, id, path, home)
    hex = t.place(id)
    if fate is Fate.UNHARMED and hex != home and hex in guarded(t, t.side(id)):
        destroy(t, id, "18.0", "as it comes too near an enemy reinforcement hex")
        return
    if fate is Fate.UNHARMED:
        fate = await _engage(t, id, back)
    if fate is Fate.SHOT_DOWN:
        destroy(t, id, RULE, f"over {t.named(hex)}")
        await bail_out(t, id, hex)
        return
    aborts = " aborts, and" * (fate is Fate.ABORTED)
    t.note("helicopter", id, "aborted" if aborts else "home", RULE, f"{id}{aborts} flies home.")
    if hex != home:
        t.move(id, home)


def protect_if_exposed(t: Field, id: str) -> None:
    if is_tainted(t, t.place(id)):
        protect(t, [id])


async def _fly(t: Field, id: str, path: Sequence[str], home: str) -> Fate:
    """It is put down only where it draws fire or meets gas, and stops if it strays by 18.0."""
    side, here, via = t.side(id), t.place(id), list[str]()
    deadly = guarded(t, side)

    def put_down() -> None:
        if via:
            t.move(id, here, via[:-1])
            via.clear()

    for there in path:
        if here in deadly and here != home:
            break
        if watchers(t, side, here, there):
            put_down()
            if (fate := await fire_on_leaving(t, id, there)) is not Fate.UNHARMED:
                return fate
        here = there
        via.append(there)
        if not t.get(PROTECTED, id) and is_tainted(t, here):
            put_down()
            protect(t, [id])
    put_down()
    return Fate.UNHARMED


async def _engage(t: Field, id: str, back: str) -> Fate:
    """It may attack, and draws fire once more as it turns back the way that it came."""
    fate = await attack(t, id)
    if fate is None or fate is Fate.UNHARMED:
        return await fire_on_leaving(t, id, back, revealed=fate is not None)
    return fate
