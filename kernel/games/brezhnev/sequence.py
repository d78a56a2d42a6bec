"""Chapter 5: the turn sequence.

Each phase's procedure plays one action, and returns whether the phase is over.
"""

from collections.abc import Awaitable, Callable

from ...rules import Form, Question, Refused, Working, traits_in
from . import components as c
from .air import air_phase
from .combat import combat_phase
from .components import Box, Phase, PhaseOrder, Side
from .electronic import electronic_phase
from .movement import mark_mixed_stacks, movement_phase
from .reinforcements import reinforcement_phase, territorial_phase
from .setup import setup_phase
from .stacking import remove_excess
from .theater import Theater
from .victory import victory_phase

TRAITS = traits_in(c)


async def action(t: Theater) -> None:
    procedure, _ = _PHASES[t.get(c.PHASE)]
    if await procedure(t):
        await remove_excess(t)
        begin(t, *_after(t))


def _after(t: Theater) -> tuple[int, Phase, Side]:
    """5.2: the phase that follows this one."""
    turn, side = t.turn, t.phasing
    moves_first = t.get(c.PHASE_ORDER) is PhaseOrder.MOVE_FIGHT
    match t.get(c.PHASE):
        case Phase.SETUP:
            return turn, Phase.AIR, Side.SOVIET
        case Phase.AIR:
            return turn, Phase.ELECTRONIC, Side.SOVIET
        case Phase.ELECTRONIC:
            return turn, Phase.ORDER, Side.SOVIET
        case Phase.ORDER:
            return turn, Phase.MOVEMENT if moves_first else Phase.COMBAT, side
        case Phase.MOVEMENT if turn == 1 and side is Side.SOVIET and t.stack(Box.TERRITORIALS):
            return turn, Phase.TERRITORIALS, Side.NATO  # 5.5
        case Phase.TERRITORIALS if moves_first:
            return turn, Phase.COMBAT, Side.SOVIET
        case Phase.TERRITORIALS:
            return turn, Phase.ORDER, Side.NATO
        case Phase.MOVEMENT if moves_first:
            return turn, Phase.COMBAT, side
        case Phase.COMBAT if not moves_first:
            return turn, Phase.MOVEMENT, side
        case Phase.MOVEMENT | Phase.COMBAT if side is Side.SOVIET:
            return turn, Phase.ORDER, Side.NATO
        case Phase.MOVEMENT | Phase.COMBAT:
            return turn, Phase.VICTORY, Side.SOVIET
        case Phase.VICTORY:  # 5.4: the last turn's check ends the game.
            return turn, Phase.REINFORCEMENT, Side.SOVIET
        case Phase.REINFORCEMENT if side is Side.SOVIET:
            return turn, Phase.REINFORCEMENT, Side.NATO
        case _:
            return turn + 1, Phase.AIR, Side.SOVIET


def begin(t: Theater, turn: int, phase: Phase, side: Side) -> None:
    w = Working()
    w.count("5.4", "turn", turn)
    w.count("5.2", "phase", phase.value)
    name = _PHASES[phase][1].format(side.label)
    t.rule("phase", str(turn), f"{side} {phase}", f"Turn {turn}: {name}", w)
    t.expire(TRAITS, "phase")
    if turn != t.turn:
        t.expire(TRAITS, "turn")
    t.set(c.TURN, turn)
    t.set(c.PHASE, phase)
    t.set(c.SIDE, side)
    if phase is Phase.MOVEMENT:
        mark_mixed_stacks(t)


async def _order_phase(t: Theater) -> bool:
    """5.3, unless the opponent has paid to choose (7.7)."""
    side = t.phasing
    dictated = t.get(c.DICTATED) if t.get(c.DICTATED_TO) is side else None
    refusal = [Refused("7.7", f"the opponent has dictated {dictated}")]
    forms = [
        Form(it.value, "5.3", unless=refusal if dictated and it is not dictated else ())
        for it in PhaseOrder
    ]
    forced, prompt = dictated and dictated.value, "Choose the order of your phases"
    order = await t.ask(Question(side, "phase order", "", prompt, "5.3", forms, forced=forced))
    text = f"The {side.label} side plays {order.verb}."
    t.note("phase order", side.value, order.verb, "7.7" if dictated else "5.3", text)
    t.set(c.PHASE_ORDER, PhaseOrder(order.verb))
    return True


_PHASES: dict[Phase, tuple[Callable[[Theater], Awaitable[bool]], str]] = {
    Phase.SETUP: (setup_phase, "set-up"),
    Phase.AIR: (air_phase, "air superiority phase"),
    Phase.ELECTRONIC: (electronic_phase, "electronic warfare phase"),
    Phase.ORDER: (_order_phase, "{} player turn"),
    Phase.MOVEMENT: (movement_phase, "{} movement phase"),
    Phase.COMBAT: (combat_phase, "{} combat phase"),
    Phase.TERRITORIALS: (territorial_phase, "the territorials muster"),
    Phase.VICTORY: (victory_phase, "victory check phase"),
    Phase.REINFORCEMENT: (reinforcement_phase, "{} reinforcements"),
}


def suppose(t: Theater, order: str) -> str | None:
    """Skip to the phase in which this attack or move could be ordered."""
    verb, *words = order.replace(",", " ").split()
    phases = {"attack": Phase.COMBAT, "move": Phase.MOVEMENT, "fly": Phase.MOVEMENT}
    phase = phases.get(verb.lower())
    id = next(filter(None, map(t.find_piece, words)), None)
    if phase is None or id is None:
        return None
    side = t.units[id].side
    declared = side is t.phasing and t.get(c.PHASE) in (Phase.MOVEMENT, Phase.COMBAT)
    if not declared:
        t.set(c.PHASE_ORDER, PhaseOrder.MOVE_FIGHT)
    if not declared or t.get(c.PHASE) is not phase:
        begin(t, t.turn, phase, side)
    return f"it is the {side.label} {phase} phase of turn {t.turn}, playing {t.get(c.PHASE_ORDER)}"
