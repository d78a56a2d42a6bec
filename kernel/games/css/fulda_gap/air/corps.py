"""29.4: the helo strike, which is the activation of the corps and army helicopters."""

from collections.abc import Sequence

from .....rules import PIECE, Form, OneOf
from ...asking import Choice, always
from ...field import Field
from .bases import change_base, rebase_form
from .display import Sky, corps_helicopters
from .flight import route_part
from .gunnery import best_post
from .helicopters import RULE, sortie


async def helo_strike(t: Field, sky: Sky, ids: Sequence[str]) -> None:
    """Each may fly once or change its base, in any order."""
    side = t.side(ids[0])
    left = [id for id in corps_helicopters(t, side) if id in ids]  # Some may have been bombed.

    def advice() -> str:
        return next((f"sortie {id} to {it}" for id in left if (it := best_post(t, id))), "pass")

    while left:
        who = OneOf("helicopter", PIECE, always(left))
        fly = Form("sortie", RULE, who, route_part(t))
        forms = [fly, rebase_form(t, side, who), Form("pass", RULE)]
        prompt = "Fly a helicopter of the helo strike"
        order = await t.ask(
            Choice(side, "helo strike", "", prompt, RULE, forms, "pass", advice=advice)
        )
        if order.verb == "pass":
            return
        left.remove(order.one("helicopter"))
        if order.verb == "rebase":
            change_base(t, order)
        else:
            await sortie(t, sky, order)
