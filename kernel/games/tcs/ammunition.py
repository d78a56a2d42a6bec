"""18.2, 24.6c: Battery Fires. They are their owner's secret (1.5)."""

from collections.abc import Sequence
from fractions import Fraction

from ...rules import Objections, Refused, Trait, Working, owned
from . import components as c
from .components import Kind
from .field import Field
from .units import Troop, Unit, rounded

_STOCKS: dict[str, Trait[int | None]] = {"smoke": c.SMOKE_AMMO, "illum": c.ILLUM_AMMO}


def guns_of(t: Field, id: str) -> list[str]:
    """24.6a: every counter of a gun's battery."""
    name = t.get(c.BATTERY, id)
    return (
        [it for it in t.roster[t.units[id].side] if t.get(c.BATTERY, it) == name] if name else [id]
    )


def _dump(gun: Unit, kind: str) -> tuple[Trait[int | None], str]:
    return _STOCKS.get(kind, c.HE_AMMO), owned(gun.side, f"{gun.caliber}mm")


def convert(t: Field) -> None:
    """18.2: an early game's HE and Smoke are quartered, and its Illum is not."""
    for dump in t.having(c.OLD_ALLOTMENT):
        for trait in (c.HE_AMMO, c.SMOKE_AMMO):
            if (allotted := t.get(trait, dump)) is not None:
                t.set(trait, rounded(Fraction(allotted, 4)), dump)
        t.set(c.OLD_ALLOTMENT, False, dump)


def shortage(t: Field, gun: Unit, kind: str, fires: int, rule: str = "18.2a") -> Objections:
    left = t.get(*_dump(gun, kind))
    if left is not None and left < fires:
        # The reason is public if the mistake stands, so it does not give the stock away.
        stock = kind if kind in _STOCKS else "HE"
        yield Refused(rule, f"that takes {fires} of {gun.caliber}mm {stock}, and fewer are left")


def no_shells(t: Field, firer: Troop) -> Objections:
    if firer.unit.kind is Kind.ARTILLERY and not t.get(c.SHOT, firer.id):
        yield from shortage(t, firer.unit, "he", 1, "24.6c")


async def spend(t: Field, gun: Unit, kind: str, fires: int, rule: str) -> None:
    """A negative number gives them back. A mistake that stands can leave a stock below 0."""

    async def record() -> str:
        trait, dump = _dump(gun, kind)
        if (left := t.get(trait, dump)) is not None:
            w = Working()
            left = w.count("18.2a", "left", left - w.count(rule, "Battery Fires", fires))
            stock = kind if kind in _STOCKS else "HE"
            text = f"Battery Fires of {gun.caliber}mm {stock} left: {left}."
            t.rule("ammunition", f"{gun.caliber}mm", str(left), text, w)
            t.set(trait, left, dump)
        return ""

    await t.privately(gun.side, "ammunition", record)


async def pay_for_direct_fire(t: Field, firers: Sequence[Troop]) -> None:
    """24.6c."""
    for it in firers:
        if it.unit.kind is Kind.ARTILLERY and not t.get(c.SHOT, it.id):
            t.mark(c.SHOT, True, guns_of(t, it.id))
            await spend(t, it.unit, "he", 1, "24.6c")


async def supplied(t: Field, troops: Sequence[Troop]) -> list[Troop]:
    """These units, less the guns that their owner declares to be out of shells."""

    async def empty() -> str:
        return " ".join(it.id for it in troops if any(no_shells(t, it)))

    if not any(it.unit.kind is Kind.ARTILLERY for it in troops):
        return list(troops)
    silent = (await t.privately(troops[0].unit.side, "shells", empty)).split()
    return [it for it in troops if it.id not in silent]
