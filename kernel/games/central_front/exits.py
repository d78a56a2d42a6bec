"""Case 5.4: leaving the map."""

from collections.abc import Iterator, Sequence

from ...rules import Form, Objections, Order, Refused, Working, listed
from . import components as c
from . import zones
from .activation import finish, spend
from .components import EXHAUSTED, Box, Figure, Force, Side
from .costs import surcharge
from .exclusives import Choice
from .friction import record
from .front import Front
from .movement import Moves, set_out


class Exits:
    def __init__(self, moves: Moves) -> None:
        self.t = moves.t
        self.moves = moves

    def choice(self) -> Choice:
        units = self.moves.units(self._at_exits)
        form = Form("exit", "5.41", units, unless=self._no_exit(), check=self._against_exit)
        return Choice(form, self._exit)

    def _no_exit(self) -> Sequence[Refused]:
        if self.t.exclusive.exits and self.t.phasing is Side.PACT:
            return self.moves.unless
        return [Refused("5.41", f"this scenario lets no {self.t.phasing.label} unit off the map")]

    def _at_exits(self, so_far: Order) -> Sequence[str]:
        t, exits = self.t, self.t.exclusive.exits
        if ids := so_far.some("unit"):
            return t.stack(t.place(ids[0]))
        return [id for hex in exits(t).hexes for id in t.friends(t.phasing, hex)] if exits else []

    def _against_exit(self, order: Order) -> Objections:
        t, ids = self.t, order.some("unit")
        trip = self.moves.routes(ids).trip(())
        hex = trip.force.start
        if not t.ground.is_gate(hex):
            yield Refused("5.42", f"no road or Autobahn leaves the map from {hex}")
        elif t.exclusive.exits and hex not in (exits := t.exclusive.exits(t)).hexes:
            yield Refused(exits.rule, f"units leave {exits.words}, so not from {hex}")
        for id in ids:
            yield from t.exclusive.against_exit(t, id)
        yield from self.moves.against_split(ids)
        yield from zones.against_leaving(t, trip.force)
        yield from trip.overspending(*_exit_prices(t, trip.force))

    async def _exit(self, t: Front, order: Order) -> None:
        trip = self.moves.routes(order.some("unit")).trip(())
        ids, hex, w = trip.force.ids, trip.force.start, Working()
        if not await set_out(trip, order):
            return
        total = trip.total(w, *_exit_prices(t, trip.force))
        t.ground.crossed([hex], w)
        w.count("9.11", "FP for spending Operation Points", 1)
        if closes := any(t.units[id].has_zone for id in ids):
            w.count("5.45", f"{hex} is closed to the enemy", True)
        else:
            w.rests_on("exit-blocks-source")
        text = f"Leaving the map from {t.named(hex)}: {listed(ids)}."
        t.rule("exit", hex, " ".join(ids), text, w, order)
        spend(t, ids, total)
        for id in ids:
            record(t, id, min(t.level(id) + 1, EXHAUSTED), flip=True)
            t.move(id, Box.EXITED)
        if closes:
            t.set(c.EXITED_BY, trip.force.side, hex)
        finish(t)
        for id in ids:
            t.exclusive.exited(t, id, hex)


def _exit_prices(t: Front, force: Force) -> Iterator[Figure]:
    way = "autobahn" if t.ground.has_autobahn(force.start) else "road"
    yield Figure("5.42", f"off the map by {way}", t.tariff[force.side][way])
    if force.is_flipped:
        yield Figure("5.12", "off the map on the FP side", surcharge(way == "autobahn"))
