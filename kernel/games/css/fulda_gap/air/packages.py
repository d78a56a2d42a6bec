"""29.3 and 29.4: rolling for air packages, choosing them, and what each is made of."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import frozen

from .....rules import (
    WORD,
    Flag,
    Form,
    Impossible,
    Objections,
    OneOf,
    Order,
    Question,
    Refused,
    Working,
    listed,
)
from .....rules.shapes import Number
from ...asking import Choice, allowed, always
from ...dice import d10
from ...field import Field, per_roster
from ...score import award, points_of
from .display import MODEL, PACKAGES, WILD_WEASEL, corps_helicopters, grounded, outward, waiting
from .superiority import superiority_of

MOST_SPENT, HIGHEST_ROLL = 5, 14


class Role(StrEnum):
    """How the name of a package ends. Any other name is a strike."""

    SWEEP = "sweep"
    SUPPRESSION = "sam-suppression"
    HELICOPTERS = "helo-strike"
    PICK_TWO = "pick-two"
    STRIKE = ""


@frozen
class Rung:
    """One line of a side's air package chart."""

    name: str
    row: str
    role: Role
    model: str


@frozen
class Package:
    side: str
    role: Role
    pieces: tuple[str, ...]


@per_roster
def ladder(t: Field, side: str) -> Mapping[str, Rung]:
    """By name, from the highest roll down."""
    rungs = {}
    for row in sorted(filter(str.isdecimal, t.charts[PACKAGES].cells), key=int, reverse=True):
        if name := t.cell(PACKAGES, row, side).lower():
            role = next(it for it in Role if name.endswith(it))
            rungs[name] = Rung(name, row, role, t.cell(PACKAGES, row, f"{side}-aircraft"))
    return rungs


def flies_sweeps(t: Field, id: str) -> bool:
    rungs = ladder(t, t.side(id)).values()
    return any(it.role is Role.SWEEP and it.model == t.get(MODEL, id).upper() for it in rungs)


async def roll_for_package(t: Field, side: str) -> int:
    label, w = t.seats[side].label, Working()
    spent = await _spend(t, side)
    total = w.count("29.3", "die", await d10(t, side, f"the {label} air packages"))
    total += w.count("29.3", "air superiority", superiority_of(t, side))
    total += w.count("29.3", "victory points spent", spent)
    if total > HIGHEST_ROLL:
        w.rests_on("fg-air-package")
    total = w.count("29.3", "modified roll", max(0, min(total, HIGHEST_ROLL)))
    t.rule("air roll", side, str(total), f"The {label} roll for air packages is {total}.", w)
    return total


async def _spend(t: Field, side: str) -> int:
    if not (points := points_of(t, side)):
        return 0

    def too_many(_: Order, word: str) -> Objections:
        if int(word) > points:
            yield Impossible("29.3", f"you have {points} victory points")
        if int(word) > MOST_SPENT:
            yield Refused("29.3", f"at most {MOST_SPENT} victory points may be spent on the roll")

    amount = Number("points", lambda _: range(1, MOST_SPENT + 1), too_many)
    forms = [Form("spend", "29.3", amount), Form("pass", "29.3")]
    prompt = "Spend victory points to add to the roll for air packages?"
    order = await t.ask(Question(side, "air support", "", prompt, "29.3", forms, "pass"))
    spent = order.number("points") if order.verb == "spend" else 0
    if spent:
        award(t, side, -spent, "29.3", "air support")
    return spent


async def choose_packages(t: Field, side: str, roll: int) -> list[Package]:
    """The aircraft chosen go to their airfields."""
    chosen: list[Rung] = []
    packages, left = [], 1
    while left and (order := await _ask(t, side, roll, chosen)):
        rung = ladder(t, side)[order.one("package")]
        chosen.append(rung)
        left += 1 if rung.role is Role.PICK_TWO else -1
        pieces, w = _pieces(t, side, rung, order), Working()
        w.count("29.3", "modified roll", roll)
        t.cell(PACKAGES, rung.row, side, w)
        w.count("29.3", f"roll needed for {rung.name}", int(rung.row))
        if extras := _plus(order) + order.flag("weasel"):
            w.rests_on("fg-air-package")
            w.count("29.4", "additional assets", extras)
        text = f"The {t.seats[side].label} side chooses {rung.name}"
        text += f": {listed(pieces)}." if pieces else "."
        t.rule("air package", side, rung.name, text, w, order)
        for id in () if rung.role is Role.HELICOPTERS else pieces:
            t.move(id, outward(side)[0])
        if pieces:
            packages.append(Package(side, rung.role, tuple(pieces)))
    return packages


def _plus(order: Order) -> int:
    return sum(map(int, order.some("aircraft")))


def _planes(t: Field, side: str, rung: Rung) -> list[str]:
    if rung.role is Role.HELICOPTERS:
        return corps_helicopters(t, side)
    plain = (id for id in waiting(t, side) if not t.get(WILD_WEASEL, id))
    return [id for id in plain if rung.model and t.get(MODEL, id).upper() == rung.model]


def _weasels(t: Field, side: str) -> list[str]:
    return [id for id in waiting(t, side) if t.get(WILD_WEASEL, id)]


def _pieces(t: Field, side: str, rung: Rung, order: Order) -> list[str]:
    planes = _planes(t, side, rung)
    if rung.role is Role.HELICOPTERS:
        return planes
    return planes[: 1 + _plus(order)] + _weasels(t, side)[: order.flag("weasel")]


def _assets(roll: int, rung: Rung) -> int:
    margin = roll - int(rung.row)
    return 2 if margin >= 3 else int(margin > 0)


def _wrong_package(
    t: Field, side: str, roll: int, chosen: Sequence[Rung], rung: Rung
) -> Objections:
    if rung in chosen:
        yield Impossible("29.4", f"{rung.name} has been chosen already")
    if rung.role is not Role.PICK_TWO and not _planes(t, side, rung):
        yield Impossible("29.4", f"nothing is available to fly {rung.name}")
    if int(rung.row) > roll:
        yield Refused("29.3", f"{rung.name} needs a roll of {rung.row}, and yours is {roll}")
    if grounded(t, side) and rung.role not in (Role.SWEEP, Role.PICK_TWO):
        yield Refused("17.0", "the Warsaw Pact flies no strikes at night")


def _wrong_assets(t: Field, side: str, roll: int, order: Order) -> Objections:
    rung, weasel = ladder(t, side)[order.one("package")], order.flag("weasel")
    if not (extras := _plus(order) + weasel):
        return
    if rung.role in (Role.HELICOPTERS, Role.PICK_TWO):
        yield Impossible("29.4", f"{rung.name} takes no additional assets")
    if _plus(order) >= (have := len(_planes(t, side, rung))):
        yield Impossible("29.4", f"the {rung.model} aircraft available number only {have}")
    if weasel and not _weasels(t, side):
        yield Impossible("29.4", "no Wild Weasel is available")
    if weasel and rung.role is Role.SWEEP:
        yield Refused("29.4", "a fighter sweep adds only aircraft of its own type")
    if extras > (most := _assets(roll, rung)):
        reason = f"a roll of {roll} adds {most} to {rung.name}, and this adds {extras}"
        yield Refused("29.3", reason)


async def _ask(t: Field, side: str, roll: int, chosen: Sequence[Rung]) -> Order | None:
    rungs = ladder(t, side)

    def wrong(_: Order | None, name: str) -> Objections:
        return _wrong_package(t, side, roll, chosen, rungs[name])

    def advice() -> str:
        """The highest rung, as full as it may be."""
        name = next(it for it in rungs if allowed(wrong(None, it)))
        for plus, weasel in (("2", ""), ("1", "weasel"), ("1", ""), ("", "weasel")):
            picks = {"package": name, "aircraft": plus, "weasel": weasel}
            order = Order("fly", {part: (it,) for part, it in picks.items() if it})
            if allowed(form.objections(order)):
                return form.write(order)
        return f"fly {name}"

    form = Form(
        "fly",
        "29.3",
        OneOf("package", WORD, always(list(rungs)), wrong),
        Number("aircraft", lambda _: (1, 2), lambda *_: iter(()), lead="plus", optional=True),
        Flag("weasel"),
        check=lambda order: _wrong_assets(t, side, roll, order),
    )
    if not form.example():
        return None
    prompt, forms = f"Choose an air package for a roll of {roll}", [form, Form("pass", "29.3")]
    subject = chosen[-1].name if chosen else ""
    order = await t.ask(
        Choice(side, "air package", subject, prompt, "29.3", forms, "pass", advice=advice)
    )
    return order if order.verb == "fly" else None
