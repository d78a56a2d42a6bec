"""7.1.1 to 7.1.3, hex by hex along one line: what blocks it, and why."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from ...hexes.grid import Cell
from ...hexes.lines import Contact, Side, Touch
from ...rules import Station, Working
from . import components as c
from .field import Field
from .sight_landscape import BLOCKING_HEXSIDES, Landscape

_HALF = Fraction(1, 2)
"""How much of a level Blocking Terrain fills, in a profile."""


class Block(NamedTuple):
    hexes: tuple[str, ...]
    rule: str
    reason: str


class Opacity(IntEnum):
    OPEN = 0
    TERRAIN = 1
    """7.1.3: an Observation Post sees through some."""
    SOLID = 2


class Finding(NamedTuple):
    """About one hex."""

    opacity: Opacity
    rule: str = ""
    reason: str = ""


class Trace:
    def __init__(
        self, t: Field, land: Landscape, a: str, b: str, thermal: bool, w: Working
    ) -> None:
        self.t, self.land, self.a, self.b, self.thermal, self.w = t, land, a, b, thermal, w
        self.line = land.raster.line(a, b)
        self.blocks: list[Block] = []
        self.profile = [self._end(a)]
        levels = (w.count("7.1.2", f"level of {it}", self._level(it)) for it in (a, b))
        self.low, self.high = sorted(levels)
        self.lower_end = min(a, b, key=self._level)
        self.through = land.through(a)
        if self.through:
            w.count("7.1.3", "hexes of blocking terrain that the post sees through", self.through)
        for number, leg in enumerate(self.line.legs):
            if number:  # The sides of the end hexes do not block.
                self._cross(self.line.gates[number])
            self._pass(leg)
        for contact in self.line.contacts:
            if contact.touch is Touch.CORNER and (hex := self._hex(contact.cell)):
                self._graze(hex)
        self.profile.append(self._end(b))
        for hex in {it.place: None for it in self.profile if it.place in t.atlas}:
            w.uses("map", hex)

    def _pass(self, leg: tuple[Contact, ...]) -> None:
        """Through a hex, or along the spine between two."""
        hexes = tuple(sorted(filter(None, (self._hex(it.cell) for it in leg))))
        findings = [self._judge(hex) for hex in hexes]
        least = min(findings) if len(findings) == len(leg) else Finding(Opacity.OPEN)
        blocks = least.opacity is not Opacity.OPEN
        if least.opacity is Opacity.TERRAIN and self.through:
            self.through, blocks = self.through - 1, False
            self.w.count("7.1.3", " and ".join(it.reason for it in findings), "seen through")
        elif blocks:
            self._block_by(hexes, findings, least)
        elif reasons := [it.reason for it in findings if it.opacity]:
            self.w.count("7.1.1", f"{reasons[0]}, on one side of the spine only", "does not block")
        self.profile += (self._station(hex, blocks) for hex in hexes)
        if len(leg) == 2 and (feature := self._feature((leg[0].cell, leg[1].cell))):
            name = "/".join(hexes)
            self._block(hexes, "7.1.2", f"the line follows the {feature} on hexside {name}")
            level = Fraction(max(map(self._level, hexes)))
            self.profile.insert(-1, Station(name, level, None, self._ceiling(), feature, True))

    def _block_by(self, hexes: tuple[str, ...], findings: list[Finding], least: Finding) -> None:
        rule, reason = least.rule, " and ".join(it.reason for it in findings)
        if len(hexes) == 2:
            for it in findings:
                self.w.count(it.rule, it.reason, True)
            reason = f"both sides of the spine block, as {reason}"
        if self.a in self.land.posts and least.opacity is Opacity.TERRAIN:
            rule, reason = "7.1.3", f"{reason}, one too many for the post"
        elif self.a in self.land.posts:
            self.w.rests_on("fg-post-obstacles")
        step = f"both sides of the spine {'/'.join(hexes)}" if len(hexes) == 2 else reason
        self.w.count(rule, step, "blocks")
        self.blocks.append(Block(hexes, rule, reason))

    def _judge(self, hex: str) -> Finding:
        t, level = self.t, self._level(hex)
        if marker := self._screen(hex):
            return marker
        if t.get(c.BARRAGE, hex):
            self.w.count(t.cite.barrage, f"the barrage in {hex}", "seen through by thermal imaging")
        said = f"{hex} is at level {level}"
        if level > self.high:
            return Finding(Opacity.SOLID, "7.1.2", f"{said}, above both ends")
        if self.low < self.high == level:
            return Finding(Opacity.SOLID, "7.1.2", f"{said}, as high as the higher end")
        if level > self.low and t.atlas.distance(hex, self.lower_end) == 1:
            return Finding(Opacity.SOLID, "7.1.2", f"{said}, leaving {self.lower_end} a blind spot")
        if level > self.low:
            self.w.rests_on("los-higher-than-either")
            self.w.count("7.1.2", f"{said}, below the higher end", "does not block")
        if not (cover := self._cover(hex)):
            return Finding(Opacity.OPEN)
        if self.low == self.high == level:
            rule = t.cite.burning if t.get(c.ON_FIRE, hex) else "7.1.1"
            return Finding(Opacity.TERRAIN, rule, f"{hex} is {cover} at level {level}")
        if self.low == self.high:
            self.w.rests_on("los-level-ends")
        elif self.a in self.land.posts:
            self.w.rests_on("fg-post-elevation")
        elif level == self.low:
            self.w.rests_on("los-unequal-ends")
        self.w.count("7.1.2", f"{hex} is {cover} at level {level}", "seen over")
        return Finding(Opacity.OPEN)

    def _screen(self, hex: str) -> Finding | None:
        """A marker that blocks at any height."""
        t = self.t
        if t.get(c.ON_FIRE, hex) and t.title.ground.fires_block_at_any_height:
            return Finding(Opacity.SOLID, t.cite.burning, f"{hex} is on fire")
        if (barrage := t.get(c.BARRAGE, hex)) and not self.thermal:
            return Finding(Opacity.SOLID, t.cite.barrage, f"{hex} is under a {barrage} barrage")
        return None

    def _cover(self, hex: str) -> str:
        if self.t.get(c.ON_FIRE, hex):
            return "on fire"
        return terrain if (terrain := self.t.terrain(hex)) in c.BLOCKING else ""

    def _cross(self, gate: tuple[Side, ...]) -> None:
        """A hexside, or the two that meet at the end of a spine."""
        features = [self._feature(side) for side in gate]
        if not all(features):
            if any(features):
                self.w.rests_on("los-corners")
            return
        sides = [tuple(sorted(filter(None, map(self._hex, side)))) for side in gate]
        level = min(max(map(self._level, side)) for side in sides)
        name = " and ".join("/".join(side) for side in sides)
        said = f"the line crosses the {features[0]} on hexside{'s' * (len(sides) - 1)} {name}"
        if level < self.high:
            self.w.rests_on("los-hexside-height")
        if blocks := self.land.tall_hexsides or level >= self.high:
            self._block(tuple(hex for side in sides for hex in side), "7.1.2", said)
        else:
            self.w.count("7.1.2", f"{said}, below the higher end", "does not block")
        top = None if self.land.tall_hexsides else level + _HALF
        place = "/".join(sides[0])
        self.profile.append(
            Station(place, Fraction(level), top, self._ceiling(), features[0], blocks)
        )

    def _graze(self, hex: str) -> None:
        station = self._station(hex, False)
        if station.top is None or station.top > station.line:
            self.w.rests_on("los-corners")
            self.w.count("7.1.1", f"{hex} is touched at a corner only", "does not block")

    def _block(self, hexes: tuple[str, ...], rule: str, reason: str) -> None:
        self.w.count(rule, reason, "blocks")
        self.blocks.append(Block(hexes, rule, reason))

    def _station(self, hex: str, blocks: bool) -> Station:
        level, what = Fraction(self._level(hex)), self._cover(hex)
        if self._screen(hex):
            what = what if self.t.get(c.ON_FIRE, hex) else "barrage"
            return Station(hex, level, None, self._ceiling(hex), what, blocks)
        return Station(hex, level, level + _HALF * bool(what), self._ceiling(hex), what, blocks)

    def _end(self, hex: str) -> Station:
        level = Fraction(self._level(hex))
        return Station(hex, level, level, level)

    def _ceiling(self, hex: str = "") -> Fraction:
        if self.low == self.high:
            return Fraction(self.high)
        is_blind = hex and self.t.atlas.distance(hex, self.lower_end) == 1
        return self.low + _HALF if is_blind else self.high - _HALF

    def _feature(self, side: Side) -> str:
        """The Blocking Terrain on a hexside, if any."""
        first, second = (self._hex(cell) or "" for cell in side)
        found = [it for it in self.t.atlas.between(first, second) if it in BLOCKING_HEXSIDES]
        if found:
            self.w.uses("hexsides")
        return found[0].replace("-", " ") if found else ""

    def _hex(self, cell: Cell) -> str | None:
        return self.land.raster.beside(self.a, cell)

    def _level(self, hex: str) -> int:
        return self.t.atlas.hexes[hex].elevation
