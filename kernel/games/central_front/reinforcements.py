"""Section 12: bringing reinforcements onto the map."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...rules import PIECE, Form, Impossible, Objections, Order, Refused, SomeOf, Working, listed
from . import components as c
from . import march_order
from .activation import exhausted
from .columns import Columns
from .components import EXHAUSTED, Box, Force
from .entry import against_gate, due, open_gates
from .exclusives import Choice
from .front import Front
from .movement import COUNTED, path_part, travel
from .routes import Routes


class Arrivals:
    def __init__(self, t: Front) -> None:
        self.t = t
        self.due = due(t)
        self.columns = Columns(t, self.due)
        self._routes: dict[str, Routes] = {}

    def choices(self) -> Iterator[Choice]:
        yield from self.columns.choices()
        unit = SomeOf("unit", PIECE, self._units, self._against_unit)
        path = path_part("at", lambda ids: self.routes(ids[0]), self._fill, self._against_path)
        unless = self.columns.unsettled
        if not self.due:
            when = "none is due" if self.t.is_initial else "the initial phase is over"
            unless = [Impossible("12.13", f"no reinforcement may enter now: {when}")]
        yield Choice(
            Form("enter", "12.0", unit, path, unless=unless, claims=[COUNTED]), self._enter
        )

    @cached_property
    def outstanding(self) -> list[Refused]:
        """12.13: why the phase may not end yet."""
        if self.columns.unsettled or not self.due:
            return self.columns.unsettled
        id = next(filter(self.may_enter, self.due), None)
        return [Refused("12.13", f"{id} must enter, and may not be delayed")] if id else []

    def may_enter(self, id: str) -> bool:
        if next(self._against_unit(Order("enter"), id), None):
            return False
        routes = self.routes(id)
        plain = (next(routes.trip((it,)).objections(), None) is None for it in routes.gates)
        return any(plain) or bool(routes.destinations)

    def routes(self, id: str) -> Routes:
        if id not in self._routes:
            t = self.t
            side, box = t.units[id].side, t.place(id)
            force = Force(side, (id,), box, is_flipped=t.is_flipped(id), is_on_map=False)
            self._routes[id] = Routes(t, force, open_gates(t, only=t.get(c.ENTRY, id)))
        return self._routes[id]

    def _units(self, so_far: Order) -> Sequence[str]:
        return () if so_far.some("unit") else self.due

    def _against_unit(self, so_far: Order, id: str) -> Objections:
        t = self.t
        if so_far.some("unit"):
            yield Impossible("12.11", "reinforcements come on one at a time")
        if t.place(id) != Box.REINFORCEMENTS or t.units[id].side is not t.phasing:
            yield Impossible("12.0", f"{id} is not a waiting {t.phasing.label} reinforcement")
        if id not in self.due:
            yield Refused("12.13", f"{id} arrives on turn {t.get(c.ARRIVES, id)}")
        yield from t.exclusive.restraints(t, id)
        if t.level(id) >= EXHAUSTED:
            yield exhausted(id, "5.24")
        if self.columns.members and not t.get(c.ENTRY, id):
            yield Refused("12.21", f"{id} is in no column that has an entry hex")
        if ahead := march_order.ahead_of(t, id, self.due):
            rule = "12.2" if t.units[id].division else "12.25"
            yield Refused(rule, f"{id} comes after {listed(ahead)} in the march order")

    def _fill(self, order: Order, waypoints: Sequence[str]) -> Sequence[str]:
        id = order.one("unit")
        is_waiting = self.t.place(id) == Box.REINFORCEMENTS
        return self.routes(id).through(waypoints) if is_waiting else waypoints

    def _against_path(self, order: Order) -> Objections:
        id, path = order.one("unit"), order.some("path")
        yield from against_gate(self.t, path[0])
        if (entry := self.t.get(c.ENTRY, id)) not in ("", path[0]):
            yield Refused("12.21", f"the column of {id} enters at {entry}")
        yield from self.routes(id).trip(path).objections()

    async def _enter(self, t: Front, order: Order) -> None:
        await travel(self.routes(order.one("unit")).trip(order.some("path")), order, "entry")


def hold_over(t: Front) -> None:
    """At the end of an Initial Player Phase, for whatever could not come on."""
    if ids := due(t):
        w = Working()
        w.rests_on("blocked-entry")
        w.count("12.13", "still off the map", " ".join(ids))
        t.rule("delay", t.phasing.value, " ".join(ids), f"Waiting a turn: {listed(ids)}.", w)
