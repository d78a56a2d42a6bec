"""Cases 20.5 and 21.4: the Airpower Segment, with the pre-emptive strike of turn 1."""

from collections.abc import Awaitable, Callable, Sequence

from attrs import frozen

from ....rules import Form, Question, SomeOf, Working
from .. import components as c
from ..air import roll_for_airpower
from ..components import Side
from ..friction import gain
from ..front import Front
from .nuclear import bombard

_RATIO = 8


@frozen
class Strike:
    rule: str
    fog_rule: str
    targets: Callable[[Front], SomeOf]
    carry_out: Callable[[Front, Sequence[str]], Awaitable[None]]

    async def airpower_segment(self, t: Front) -> bool:
        await roll_for_airpower(t, (self.fog_rule, Side.PACT) if t.turn == 1 else None)
        if t.turn == 1 and t.on_map(Side.NATO):
            forms = Form("strike", self.rule, self.targets(t)), Form("decline", self.rule)
            prompt = "Spend all of this turn's Air Points on a pre-emptive strike?"
            order = await t.ask(
                Question(Side.PACT, "strike", "", prompt, self.rule, forms, "decline")
            )
            if order.verb == "strike":
                t.set(c.AIR_POINTS, 0)
                await self.carry_out(t, order.some("target"))
        return True


async def hit(t: Front, target: str, ids: Sequence[str], rolling: str, applying: str) -> int:
    """Roll for one target, under the scenario's two rules, and return the result."""
    w = Working()
    result = await bombard(t, Side.PACT, "the strike on", target, _RATIO, rolling, w)
    t.rule("strike", target, str(result), f"The strike on {target} does {result} FP.", w)
    gain(t, ids, result, applying, "from the strike")
    return result
