"""Section 4: the sequence of play, and the Player Phase."""

from ...rules import Form, Order, Question, Refused, Working, listed
from . import components as c
from .activation import Activation, finish
from .attacks import Attacks
from .combat import attack
from .components import Phase, Side
from .exclusives import Choice
from .exits import Exits
from .flips import Flips
from .front import Front
from .movement import Moves
from .reinforcements import Arrivals, hold_over
from .stacking import remove_excess

_SEGMENTS = {
    Phase.SETUP: "set-up",
    Phase.RECOVERY: "friction point removal",
    Phase.AIRPOWER: "airpower",
    Phase.NUCLEAR: "nuclear attacks",
    Phase.INITIATIVE: "initiative",
}


async def action(t: Front) -> None:
    if (phase := t.get(c.PHASE)) is Phase.PLAYER:
        await _player_phase(t)
        return
    segment = t.exclusive.segments(t).get(phase)
    if segment is None or await segment(t):
        _go_on_from(t, phase)


def _go_on_from(t: Front, phase: Phase) -> None:
    """Begin the next segment that is played this turn, or else the first Player Phase."""
    played, order = t.exclusive.segments(t), list(_SEGMENTS)
    if following := next((it for it in order[order.index(phase) + 1 :] if it in played), None):
        _announce(t, following.value, _SEGMENTS[following])
        t.set(c.PHASE, following)
    else:
        begin_player_phase(t, t.phasing, 1)


def _announce(t: Front, outcome: str, name: str) -> None:
    w = Working()
    w.count("4.0", "turn", t.turn)
    w.count("4.0", "phase", outcome)
    t.rule("phase", str(t.turn), outcome, f"Turn {t.turn}: {name}", w)


def begin_player_phase(t: Front, side: Side, number: int) -> None:
    initial = "initial " * (number <= len(Side))
    _announce(t, f"{side} {number}", f"{initial}{side.label} phase")
    t.expire(t.traits, "phase")
    t.set(c.PHASE, Phase.PLAYER)
    t.set(c.SIDE, side)
    t.set(c.PLAYER_PHASE, number)


async def initiative_segment(t: Front) -> bool:
    w = Working()
    dice = {
        side: w.count(
            "4.0", f"{side.label} die", await t.roll(side, "the initiative of", side.value)
        )
        for side in Side
    }
    first = Side.PACT if dice[Side.PACT] > dice[Side.NATO] else Side.NATO
    t.rule("initiative", str(t.turn), first.value, f"The {first.label} player goes first.", w)
    t.set(c.SIDE, first)
    return True


async def _player_phase(t: Front) -> None:
    acting, arrivals = Activation(t), Arrivals(t)
    unsettled, outstanding = arrivals.columns.unsettled, arrivals.outstanding
    idle = [] if acting.stacks else [Refused("5.11", "no force is in the middle of its operations")]
    acted = [Refused("4.0", "a player who has acted says `end`")] if t.get(c.ACTED) else []
    moves = Moves(acting, unsettled)
    choices = (
        moves.choice(),
        Exits(moves).choice(),
        Flips(acting).choice(unsettled),
        Choice(Attacks(acting).form(unsettled), attack),
        *arrivals.choices(),
        *t.exclusive.choices(t),
        Choice(Form("done", "5.11", unless=idle), _done),
        Choice(Form("end", "4.0", unless=outstanding), _end),
        Choice(Form("pass", "4.0", unless=outstanding or acted), _end),
    )
    if outstanding:
        prompt = f"Give an order: {outstanding[0].reason}"
    else:
        prompt = "Move, attack, or end the phase"
    if acting.stacks:
        prompt += f". {listed([' with '.join(it) for it in acting.stacks], 'or')} may go on"
    is_over = not (t.is_initial or acting.stacks or any(map(acting.may_spend, acting.ready)))
    forced = ("end" if acted else "pass") if is_over else None
    forms = [it.form for it in choices]
    order = await t.ask(
        Question(acting.side, "operations", "", prompt, "4.0", forms, forced=forced)
    )
    await next(it for it in choices if it.form.verb == order.verb).carry_out(t, order)


async def _done(t: Front, _: Order) -> None:
    finish(t)


async def _end(t: Front, _: Order) -> None:
    side = t.phasing
    finish(t)
    t.exclusive.closing(t)
    hold_over(t)
    await remove_excess(t)
    if passes := not t.get(c.ACTED):
        t.note("pass", side.value, True, "4.0", f"The {side.label} player passes.")
    if not (passes and t.get(c.PASSED)):
        begin_player_phase(t, side.enemy, t.get(c.PLAYER_PHASE) + 1)
        t.set(c.PASSED, passes)
    elif t.turn >= t.exclusive.turns:
        t.exclusive.judge(t)
    else:
        t.note("turn", str(t.turn), "over", "4.0", f"Both have passed, and turn {t.turn} is over.")
        t.expire(t.traits, "phase")
        t.expire(t.traits, "turn")
        t.set(c.TURN, t.turn + 1)
        t.set(c.SIDE, Side.PACT)
        t.set(c.PLAYER_PHASE, 1)
        _go_on_from(t, Phase.SETUP)


def suppose(t: Front, order: str) -> str | None:
    """Skip to a phase in which this attack could be ordered."""
    verb, *words = order.replace(",", " ").split()
    id = next(filter(None, map(t.find_piece, words)), None)
    if verb.lower() != "attack" or id is None:
        return None
    side = t.units[id].side
    if t.get(c.PHASE) is not Phase.PLAYER:
        begin_player_phase(t, side, 1)
    elif side is not t.phasing:
        finish(t)
        begin_player_phase(t, side, t.get(c.PLAYER_PHASE) + 1)
    return (
        f"it is {'the initial' if t.is_initial else 'a later'} {side.label} phase of turn {t.turn}"
    )
