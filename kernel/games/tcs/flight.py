"""17.4b to 17.4e: the hexes that a retreat may take. Nothing here changes the board."""

from collections.abc import Sequence

from attrs import frozen

from ...rules import Impossible, Objections, Refused
from .charts import Cover
from .components import Side
from .field import Field
from .force import gait_of
from .spotting import Lookout
from .units import Troop


@frozen
class Flight:
    t: Field
    side: Side
    start: str
    away: tuple[int, ...]
    length: int


class Ways:
    """Where a flight can take some units, as the board stands."""

    def __init__(self, flight: Flight, troops: Sequence[Troop]) -> None:
        self.t, self.flight = flight.t, flight
        self._gaits = {gait_of(it) for it in troops if not it.hosts}
        self._lookout = Lookout(flight.t, troops)

    def is_open(self, origin: str, hex: str) -> bool:
        """17.4c."""
        entry = self.t.ground.entry
        is_barred = any(entry(origin, hex, it, True).barred_by for it in self._gaits)
        return not is_barred and not self.t.at(hex, self.flight.side.enemy)

    def steps(self, path: Sequence[str]) -> list[str]:
        """17.4b, 17.4d: the hexes that may come next, wherever they lead."""
        distance, start, away = self.t.ground.distance, self.flight.start, self.flight.away
        here = path[-1] if path else start
        ways = {
            hex: way
            for way, hex in enumerate(self.t.atlas.ring[here])
            if hex and distance(start, hex) > distance(start, here) and self.is_open(here, hex)
        }
        if path or not away or not ways:
            return sorted(ways)
        turn = {
            hex: min(min((way - it) % 6, (it - way) % 6) for it in away)
            for hex, way in ways.items()
        }
        return sorted(hex for hex in ways if turn[hex] == min(turn.values()))

    def cannot_stop(self, path: Sequence[str]) -> Objections:
        length = self.flight.length
        if not path:
            yield Impossible("17.4c", "a retreat is at least one hex")
        elif len(path) < length and self.t.ground.cover[path[-1]] < Cover.PARTLY:
            yield Refused("17.4d", f"a retreat of {length} hexes ends early only in cover")
        elif enemy := self._lookout.closes_on(self.flight.start, path):
            yield Refused("17.4e", f"{path[-1]} is nearer to the spotted enemy in {enemy}")

    def can_finish(self, path: Sequence[str]) -> bool:
        is_whole = len(path) == self.flight.length
        may_stop = is_whole or self.t.ground.cover[path[-1]] >= Cover.PARTLY
        if may_stop and not self._lookout.closes_on(self.flight.start, path):
            return True
        return not is_whole and any(self.can_finish((*path, it)) for it in self.steps(path))

    def onward(self, path: Sequence[str]) -> list[str]:
        return [it for it in self.steps(path) if self.can_finish((*path, it))]

    def hemmed_in_by(self, path: Sequence[str]) -> str | None:
        """For a stack with no way on: a spotted enemy that bars a way which the ground leaves."""
        if len(path) == self.flight.length:
            return self._lookout.closes_on(self.flight.start, path)
        return next(filter(None, (self.hemmed_in_by((*path, it)) for it in self.steps(path))), None)

    def against(self, path: Sequence[str], hex: str) -> Objections:
        start = self.flight.start
        here = path[-1] if path else start
        if hex not in self.t.atlas.neighbours[here]:
            yield Impossible("17.4c", f"{hex} is not next to {here}; retreat one hex at a time")
        elif self.t.at(hex, self.flight.side.enemy):
            yield Impossible("17.4c", f"{hex} holds enemy units")
        elif not self.is_open(here, hex):
            yield Refused("17.4c", f"the stack could not move from {here} to {hex}")
        elif hex not in self.steps(path) and path:
            yield Refused("17.4d", f"{hex} is no farther from {start}, where the retreat began")
        elif hex not in self.steps(path):
            yield Refused("17.4b", f"{hex} is not the open hex most nearly opposite the enemy")
        elif not self.can_finish((*path, hex)):
            yield Refused("17.4e", f"from {hex} it cannot end as far from every spotted enemy")
