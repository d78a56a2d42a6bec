"""29.9: what a helicopter fires at the end of its flight, and where the bot sends it."""

from collections.abc import Iterator

from .....rules import PIECE, Form, Objections, OneOf, Order
from ... import claims, firing, prospects, sight
from ...artillery import lay_smoke, smoke_form
from ...asking import Choice, allowed, always
from ...attacks import DIRECT
from ...field import Field, per_zones
from ...losses import worth
from ...shots import Shot, exposed, gun_of
from .. import missiles
from ..bridges import is_water
from ..chemical import gas_form, lay_gas
from ..missiles import ATGM_OUT, MISSILE, Missile
from ..sides import SOVIET
from ..targets import armor_of
from .combat import Fate
from .flak import fire_while_guiding
from .flight import flight_of
from .parked import aim_parts

RULE = "29.9"


def _forms(t: Field, id: str) -> list[Form]:
    """`fire`, `rake` and `launch`, worded as for any unit."""
    near = t.within(t.enemy[t.side(id)], t.place(id), gun_of(t, id).range)
    *_, hex, target, _ = firing.shot_parts(t, [id], always(near), lambda *_: iter(()))
    unit = OneOf("unit", PIECE, always([id]))

    def wrong(_: Order, target: str) -> Objections:
        return missiles.wrong_target(t, id, id, target)

    armor = OneOf("target", PIECE, lambda _: _armor(t, t.side(id)), wrong, lead="at")
    return [
        Form("fire", "8.2", unit, hex, target, claims=claims.ON_FIRE, settled_by=DIRECT),
        Form("rake", RULE, unit, *aim_parts(t), claims=claims.ON_FIRE, settled_by=DIRECT),
        Form("launch", "13.2", unit, armor, claims=claims.ON_FIRE, settled_by=missiles.KIND),
    ]


def _clouds(t: Field, id: str) -> list[Form]:
    """`smoke` and `gas`, which 8.6.2 and 27.3 give to units of every type."""
    unit = OneOf("unit", PIECE, always([id]))
    smoke = smoke_form(t, unit)
    return [smoke, gas_form(t, unit)] if t.side(id) == SOVIET.side else [smoke]


def _armor(t: Field, side: str) -> list[str]:
    """The enemy's hard targets, the strongest first."""
    hard = (id for ids in armor_of(t, t.enemy[side]).values() for id in ids)
    return sorted(hard, key=lambda it: (-worth(t, it), it))


async def attack(t: Field, id: str) -> Fate | None:
    """Returns what came of the fire that a missile drew, or None if no shot has given it away."""
    fire, rake, launch = _forms(t, id)
    forms = [fire, rake, launch, *_clouds(t, id)]
    if not any(it.example() for it in forms):
        return None

    def advice() -> str:
        hexes = fire.parts[1].among(Order("fire"))
        shots = (it for _, shot in prospects.shots_at(t, id, hexes) for it in _word(t, fire, shot))
        return launch.example() or rake.example() or next(shots, "pass")

    prompt, forms = f"Attack with {id} from {t.place(id)}?", [*forms, Form("pass", RULE)]
    order = await t.ask(
        Choice(t.side(id), "helicopter", id, prompt, RULE, forms, "pass", advice=advice)
    )
    if order.verb == "smoke":
        lay_smoke(t, id, order.one("hex"))
    elif order.verb == "gas":
        await lay_gas(t, order)
    if order.verb in ("smoke", "gas", "pass"):
        return None
    fate = Fate.UNHARMED

    async def draws_a_hit(t: Field, id: str, tried: set[str]) -> bool:
        nonlocal fate
        fate = await fire_while_guiding(t, id, tried)
        return fate is not Fate.UNHARMED

    if order.verb == "launch":
        await missiles.launch(t, id, id, order.one("target"), order, draws_a_hit=draws_a_hit)
    else:
        await firing.shoot(t, firing.shot_of(order), DIRECT, order)
    return fate


def _word(t: Field, form: Form, shot: Shot) -> Iterator[str]:
    text = f"fire {shot.firer} at {shot.hex}" + f" target {shot.target}" * (not shot.at_hex)
    if prospects.is_legal(t, form, text):
        yield text


def best_post(t: Field, id: str) -> str:
    """The hex to attack from: at a good target, from far off, and by a safe way."""
    return _best_post(t, id, None if t.get(ATGM_OUT, id) else t.get(MISSILE, id))


@per_zones
def _best_post(t: Field, id: str, missile: Missile | None) -> str:
    side = t.side(id)
    enemy, costs = t.held[t.enemy[side]], flight_of(t, id).costs
    armor = list(armor_of(t, t.enemy[side])) if missile else []
    least, most = 1, gun_of(t, id).range
    if missile and armor:
        least, most = (t.figure("missiles", missile, it) for it in ("least", "most"))
    soft = (it for it in sorted(enemy) if not all(t.face(id).hard for id in exposed(t, it)))
    posts = (
        (costs[post] - 3 * away, post, hex)
        for hex in armor or soft
        if allowed(firing.protected(t, hex))
        for post in sight.visible(t, hex, id, most)
        if post in costs and (away := t.atlas.distance(post, hex)) >= least
    )
    wired = bool(armor) and missile is not Missile.HELLFIRE
    for _, post, hex in sorted(posts):
        if sight.sees(t, post, hex, id) and not (wired and _over_water(t, post, hex)):
            return post
    return ""


def _over_water(t: Field, here: str, there: str) -> bool:
    return any(is_water(t, *it) for it in sight.crossed(t, here, there).hexsides)
