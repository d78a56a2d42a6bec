"""The small rules that this book adds to the series' procedures."""

from collections.abc import Mapping, Sequence
from functools import partial

from ....rules import Objections, Refused, Working
from .. import components as c
from ..assault_values import ASSAULT_VALUE, Party
from ..attacks import DIRECT, FIRED, OPPORTUNITY, Attack
from ..components import Box, Color, Kind
from ..events import hero_appears
from ..field import Field, per_roster
from ..going import GOING, Force, Going
from ..markers import crossings
from ..seams import Chapter
from ..shots import FIRE_VALUE, Shot, color_of
from .features import hexes_having
from .sides import NATO, SOVIET

EXCEPTIONS = Chapter(
    events={0: partial(hero_appears, side=NATO.side), 1: partial(hero_appears, side=SOVIET.side)},
)


@per_roster
def _police_posts(t: Field) -> Mapping[str, Refused]:
    reason = "entering the police post in {} takes a whole move, in column"
    posts = sorted(hexes_having(t.atlas, c.POLICE))
    return {hex: Refused("6.3.1", reason.format(hex)) for hex in posts}


@EXCEPTIONS.at(GOING)
def _police(t: Field, force: Force, going: Going) -> None:
    if force.side != SOVIET.side or not (posts := _police_posts(t)):
        return

    def not_in_column(path: Sequence[str]) -> Objections:
        return (posts[it] for it in path[:1] if it in posts)

    going.whole_move |= posts
    if any(map(t.deployed, force.units)):
        going.checks.append(not_in_column)  # The hex is not closed: an assault forms column.


@EXCEPTIONS.at(ASSAULT_VALUE)
def _all_uphill(t: Field, party: Party, w: Working) -> int:
    """6.3.2: a steep slope is an upslope too. The series counts only a kind that all cross."""
    if not party.attacking:
        return 0
    gentle, steep = f"{c.SLOPE}-up", f"{c.STEEP_SLOPE}-up"
    crossed = (crossings(t, it, party.hex) for it in t.hexes_of(party.units))
    climbs = [{gentle, steep}.intersection(rows) for rows in crossed]
    if not all(climbs) or set.intersection(*climbs):
        return 0
    w.uses("hexsides")
    w.rests_on("fg-mixed-slopes")
    return w.count("6.3.2", "slope up", t.figure("hexsides", gentle, "assault", w))


@EXCEPTIONS.at(FIRE_VALUE)
def _long_range(t: Field, shot: Shot, w: Working) -> int:
    if shot.indirect or not shot.at_hex or t.atlas.distance(t.place(shot.firer), shot.hex) < 2:
        return 0
    w.rests_on("fg-range-penalty")
    penalty = -3 if t.options["fg-range-penalty"] == "three" else -2
    return w.count("8.3.1", "at a hex two or more away", penalty)


@EXCEPTIONS.at(FIRE_VALUE)
def _readings(t: Field, shot: Shot, w: Working) -> int:
    """Adds nothing, but names the readings on which the series' sum rests in this book."""
    if not shot.indirect:
        if shot.at_hex and color_of(t, shot.firer, shot.weapon) is Color.WHITE:
            w.rests_on("fg-white-row")
        if not t.deployed(shot.target) and t.face(shot.target).defense:
            w.rests_on("fg-column-dv")
        if any(map(t.is_leader, shot.supporters)):
            w.rests_on("fg-leader-scope")
    return 0


@EXCEPTIONS.at(FIRED)
async def _hero_falls(t: Field, attack: Attack) -> None:
    """Fire at a helicopter passes over him. A rout that the same shot caused does not save him."""
    if attack.die == 0 and attack.kind in (DIRECT, OPPORTUNITY) and t.is_unit(attack.target):
        heroes = (id for id in attack.bystanders if t.counters[id].kind is Kind.HERO)
        for id in (it for it in heroes if t.place(it) != Box.ELIMINATED):
            w = Working()
            w.count("15.1", "die", attack.die)
            w.rests_on("fg-hero-loss")
            t.rule("hero", id, "lost", f"{id} falls to the fire of {attack.by}.", w)
            t.move(id, Box.ELIMINATED)
