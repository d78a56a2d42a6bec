"""Chapter 2: the sequence of play, and the clock.

Each phase's procedure plays one action, and returns whether the phase is over.
"""

from collections.abc import Awaitable, Callable

from ...rules import Form, Question, Working, traits_in
from . import aircraft, artillery, command, daylight, missions, morale
from . import components as c
from .actions import action_phase, recovery_phase
from .components import Phase, Side
from .field import Field
from .screens import lift_markers
from .setup import set_up
from .victory import judge, score

TRAITS = traits_in(c)
TURN_MINUTES, NIGHT_MINUTES = 20, 60


async def action(t: Field) -> None:
    procedure, _ = _PHASES[t.get(c.PHASE)]
    if await procedure(t) and not t.board.ended:
        await _go_on(t)


async def _go_on(t: Field) -> None:
    phase, side, is_second = t.get(c.PHASE), t.phasing, t.get(c.SECOND)
    if phase is Phase.ACTION:
        begin(t, Phase.RECOVERY, side, is_second)
    elif phase is Phase.RECOVERY:
        begin(t, Phase.CLEAN_UP if is_second else Phase.ACTION, side.enemy, not is_second)
    elif phase is Phase.FIRE_FOR_EFFECT:
        begin(t, Phase.ACTION, await _initiative(t, "the Action Phase"))
    elif phase is Phase.CLEAN_UP:
        _next_turn(t)
    elif not is_second:
        begin(t, phase, side.enemy, second=True)
    elif phase is Phase.SETUP:
        begin(t, Phase.COMMAND, Side.ALLIED)
        daylight.read_the_track(t)
    elif phase is Phase.COMMAND:
        await _on_the_hour(t)
        has_support = any(aircraft.ready(t, it) or missions.batteries(t, it) for it in Side)
        if has_support or t.having(c.BARRAGES):
            begin(t, Phase.AIRCRAFT, await _initiative(t, "the Aircraft & Artillery Phase"))
        else:
            begin(t, Phase.ACTION, await _initiative(t, "the Action Phase"))
    else:
        begin(t, Phase.ARTILLERY if phase is Phase.AIRCRAFT else Phase.FIRE_FOR_EFFECT, side.enemy)


def begin(t: Field, phase: Phase, side: Side, second: bool = False, turn: int = 0) -> None:
    turn, w = turn or t.turn, Working()
    w.count("1.3", "turn", turn)
    w.count("2.0", "phase", phase.value)
    name = _PHASES[phase][1].format(side.label)
    t.rule("phase", str(turn), f"{side} {phase}", f"Turn {turn}: {name}", w)
    if t.get(c.PHASE) is Phase.RECOVERY or phase is Phase.ACTION:
        t.expire(TRAITS, "phase")
        score(t)
    t.set(c.TURN, turn)
    t.set(c.PHASE, phase)
    t.set(c.SIDE, side)
    t.set(c.SECOND, second)
    if phase is Phase.ACTION:
        t.mark(c.FIRED, False, [id for id in t.having(c.FIRED) if t.side(id) == side])
        lift_markers(t, side)
    elif phase is Phase.ARTILLERY:
        artillery.lift(t, side)


async def _initiative(t: Field, phase: str) -> Side:
    """2.0: who goes first."""
    w, dice = Working(), dict.fromkeys(Side, 0)
    while dice[Side.ALLIED] == dice[Side.AXIS]:
        for side in Side:
            dice[side] = w.count(
                "2.0", f"{side.label} die", await t.roll(side, "the initiative of", side.value)
            )
    winner = max(Side, key=dice.__getitem__)
    t.rule("initiative", phase, winner.value, f"The {winner.label} side has the initiative.", w)
    forms = [Form("first", "2.0"), Form("second", "2.0")]
    order = await t.ask(
        Question(winner, "initiative", "", f"Go first or second in {phase}", "2.0", forms)
    )
    return winner if order.verb == "first" else winner.enemy


async def _command_phase(t: Field) -> bool:
    if t.uses_command:
        await command.confer(t, t.phasing)
    return True


async def _on_the_hour(t: Field) -> None:
    """Steps 7 and 8 of the Command Phase."""
    hour, minutes = divmod(t.get(c.TIME), 100)
    if minutes:
        return
    for side in Side if not t.conditions.night or hour % 2 == 0 else ():  # 26.1d
        await morale.rest(t, side)
    await daylight.roll_weather(t)


async def _clean_up(t: Field) -> bool:
    """19.2, 26.2c."""
    if t.having(c.ILLUM):
        t.note("clean-up", "", "illum", "26.2c", "The artillery's flares burn out.")
        t.clear(c.ILLUM)
    if t.having(c.SMOKE):
        w = Working()
        w.count("19.2", "markers", len(t.having(c.SMOKE)))
        if t.having(c.MORTAR_SMOKE):
            w.rests_on("cleanup-smoke")
        t.rule("clean-up", "", "smoke", "The smoke barrages thin by a level.", w)
        for hex in t.having(c.SMOKE):
            t.add(c.SMOKE, -1, hex)
    if t.turn >= t.setup.rules["turns"]:
        judge(t)
    return True


def _next_turn(t: Field) -> None:
    """1.3, 26.1d."""
    hour, minutes = divmod(t.get(c.TIME), 100)
    begin(t, Phase.COMMAND, Side.ALLIED, turn=t.turn + 1)
    was_night = t.conditions.night
    later = 60 * hour + (NIGHT_MINUTES if was_night else minutes + TURN_MINUTES)
    time = later // 60 % 24 * 100 + later % 60
    t.note("clock", str(t.turn), f"{time:04}", "26.1d" if was_night else "1.3", f"It is {time:04}.")
    t.set(c.TIME, time)
    daylight.read_the_track(t)


_PHASES: dict[Phase, tuple[Callable[[Field], Awaitable[bool]], str]] = {
    Phase.SETUP: (set_up, "{} set-up"),
    Phase.COMMAND: (_command_phase, "{} Command Phase"),
    Phase.AIRCRAFT: (aircraft.sorties, "{} Sorties"),
    Phase.ARTILLERY: (missions.place_mission, "{} artillery missions"),
    Phase.FIRE_FOR_EFFECT: (artillery.fire_for_effect, "fire for effect"),
    Phase.ACTION: (action_phase, "{} Action Phase"),
    Phase.RECOVERY: (recovery_phase, "{} recovery"),
    Phase.CLEAN_UP: (_clean_up, "Clean Up Phase"),
}


def suppose(t: Field, order: str) -> str | None:
    """Skip to the Action Phase of the side that could give this order."""
    verb, *words = order.casefold().replace(",", " ").split()
    ids = [id for id in map(t.find_piece, words) if id]
    if verb not in ("sfa", "pfa", "at-roll", "smoke", "assault", "overrun") or not ids:
        return None
    side = t.units[ids[-1] if verb in ("pfa", "at-roll") else ids[0]].side
    if not t.is_acting(side):
        begin(t, Phase.ACTION, side)
    return f"it is the {side.label} Action Phase of turn {t.turn}"
