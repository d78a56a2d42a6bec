"""29.0: the air support chit."""

from collections.abc import Sequence

from .....rules import UnusableInput, listed
from ... import components as c
from ...components import Box
from ...field import Field
from ...seams import Chapter, ChitKind, Moment
from ..others import AIRCRAFT, HELICOPTER, PILOT, of_type
from . import display
from .combat import dogfight, place_sweep
from .corps import helo_strike
from .display import OF_CORPS, SAM_SUPPRESSED, Sky, go_home
from .packages import Package, Role, choose_packages, roll_for_package
from .strikes import fly_strike
from .superiority import AWACS, AWACS_DOWN, SUPERIORITY, contest_awacs, gain_superiority


async def air_support(t: Field, _chit: str) -> None:
    if not of_type(t, AIRCRAFT) and not t.having(OF_CORPS):
        t.note("air support", "", "none", "29.0", "This game has no aircraft, so nothing flies.")
        return
    sky = Sky([it for it in t.seats if t.get(SAM_SUPPRESSED[it])])
    for side in sky.silenced:
        text = f"The {t.seats[side].label} SAMs are suppressed for this phase, and then recover."
        t.note("air support", side, "no SAMs", "29.6.2", text)
        t.set(SAM_SUPPRESSED[side], False)
    advantage = await contest_awacs(t)
    rolls = {it: await roll_for_package(t, it) for it in (t.enemy[advantage], advantage)}
    packages: list[Package] = []
    for side, roll in rolls.items():
        packages += await choose_packages(t, side, roll)
    await _sweep(t, sky, packages, advantage)
    for package in packages:
        if package.role is Role.HELICOPTERS:
            await helo_strike(t, sky, package.pieces)
        elif package.role is not Role.SWEEP:
            await fly_strike(t, sky, package)
    go_home(t, sky.patrols)


async def _sweep(t: Field, sky: Sky, packages: Sequence[Package], advantage: str) -> None:
    sweeps = [it for it in packages if it.role is Role.SWEEP]
    if sweeps and len({it.side for it in packages}) == 1:
        gain_superiority(t, sweeps[0].side, 1, "29.5", "an unopposed sweep")
        go_home(t, [id for it in sweeps for id in it.pieces])
        return
    for package in sweeps:
        await place_sweep(t, sky, package)
    await dogfight(t, sky, advantage)


AIRPOWER = Chapter(
    traits=(*display.PRINTED, *SAM_SUPPRESSED.values(), AWACS, *AWACS_DOWN.values(), SUPERIORITY),
    boxes=(display.READY, *(it.value for it in display.AREAS)),
    charts=display.CHARTS,
    chits={"air": ChitKind(air_support, standing=True)},
    verbs={
        "spend": ("29.3", "before the roll for air packages, by a side with victory points"),
        "fly": ("29.3", "to choose an air package, on the air chit"),
        "patrol": ("29.5", "to place a fighter sweep"),
        "intercept": ("29.5", "by a fighter with an enemy aircraft in range"),
        "mission": ("29.6", "when a strike sets out"),
        "bomb": ("29.6.1", "by an aircraft on ground support that has reached the battlefield"),
        "scrap": ("29.6.3", "when an airfield is hit"),
        "cut": ("29.6.4", "after a supply interdiction"),
        "crash": ("29.8", "when an attacking aircraft is shot down over the battlefield"),
    },
)


@AIRPOWER.at(Moment.SET_UP)
async def _check_flyers(t: Field) -> None:
    boxes: dict[str, list[str]] = {
        AIRCRAFT: [display.READY, Box.ARRIVING],
        HELICOPTER: [display.OFF_BOARD, display.CORPS, Box.ARRIVING],
        PILOT: [],
    }
    for type, own in boxes.items():
        for id in of_type(t, type):
            if t.side(id) not in t.seats:
                raise UnusableInput(f"{id} is of type {type}, and must belong to a side")
            landed = type != AIRCRAFT and t.on_map(id)
            if not landed and t.place(id) not in (*own, Box.ELIMINATED, Box.REMOVED):
                places = listed([*["a hex"] * (type != AIRCRAFT), *own, "eliminated"], "or")
                raise UnusableInput(f"{id} is in {t.place(id)}, but its place must be {places}")
            if t.get(c.ENTERS, id):
                raise UnusableInput(f"{id} arrives off the map, so leave its `enters` empty")


@AIRPOWER.at(Moment.CUP_FILLED)
async def _reinforce(t: Field) -> None:
    """18.0: each goes to its box on a display."""
    for id in (*of_type(t, AIRCRAFT), *of_type(t, HELICOPTER)):
        if t.place(id) == Box.ARRIVING and t.get(c.ARRIVES, id) <= t.get(c.TURN):
            pad = display.CORPS if t.get(OF_CORPS, id) else display.OFF_BOARD
            box = display.READY if id in of_type(t, AIRCRAFT) else pad
            t.note("reinforcement", box, 1, "18.0", f"Arriving in the {box} box: {id}.")
            t.move(id, box)
