"""21.1: the minefields that come with a Prepared Defense. They are chosen in private."""

from ...rules import HEX, PIECE, Form, Impossible, Objections, OneOf, Order, Question, Refused
from .components import Sheet, Side
from .field import Field
from .losses import is_platoon
from .sheets import PREPARED

MINE_REACH, MINE_SAFETY = 4, 5


async def choose_mines(t: Field, side: Side, sheet: Sheet, mines: list[str]) -> None:
    """Add to `mines`, which are those that the side has chosen so far in this phase."""
    distance = t.ground.distance
    platoons = (
        [it for it in t.troops(sheet.units) if is_platoon(it)] if sheet.rank == PREPARED else []
    )
    idle, enemy = {it.id: it.hex for it in platoons}, t.occupied(side.enemy)

    def bad_hex(order: Order, hex: str) -> Objections:
        if hex in t.conditions.mines or hex in mines or t.ground.is_water(hex):
            yield Impossible("21.1", f"{hex} is mined already, or all water")
        if any(distance(hex, it) < MINE_SAFETY for it in enemy):
            yield Refused("21.1", f"{hex} is less than {MINE_SAFETY} hexes from the enemy")

    def bad_platoon(order: Order, id: str) -> Objections:
        if id not in idle or id in order.some("first"):
            yield Impossible("21.1", f"{id} is no platoon of this sheet with mines to lay")
        elif distance(idle[id], order.one("hex")) > MINE_REACH:
            yield Refused("21.1", f"{id} is more than {MINE_REACH} hexes away")

    def hexes(_: Order) -> list[str]:
        return t.ground.around(tuple(idle.values()), MINE_REACH)

    mine = Form(
        "mine",
        "21.1",
        OneOf("hex", HEX, hexes, bad_hex),
        OneOf("first", PIECE, lambda _: list(idle), bad_platoon, lead="with"),
        OneOf("second", PIECE, lambda _: list(idle), bad_platoon, lead="and"),
    )
    prompt, forms = "Lay a minefield for each two platoons", [mine, Form("stay", "21.1")]
    while len(idle) > 1:
        order = await t.ask(Question(side, "mines", "", prompt, "21.1", forms, "stay"))
        if order.verb == "stay":
            return
        mines.append(order.one("hex"))
        del idle[order.one("first")], idle[order.one("second")]
