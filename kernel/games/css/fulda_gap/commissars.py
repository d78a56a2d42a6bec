"""14.3: commissars. Each is a marker on the unit that he goes with."""

from collections.abc import Sequence

from ....rules import Trait, Working
from .. import actions
from .. import components as c
from ..asking import choose, offer
from ..attacks import STRUCK, Attack
from ..components import Box
from ..field import Field
from ..losses import take_off, tidy, worth
from ..quality import bonus_of, serves
from ..seams import LOST, QUALITY, Chapter
from .sides import NATO, SOVIET

RULE, KIND = "14.3", "commissar"
COMMISSAR = Trait("commissar", int, 0, limits=(0, 9))


async def _purge(t: Field) -> None:
    """20.1, event 7."""
    units = t.units_of(SOVIET.side)
    troops = [id for id in units if not t.is_leader(id)]
    commands = {id: [it for it in troops if serves(t, id, it)] for id in units if t.is_leader(id)}
    leaders = [id for id, command in commands.items() if command]
    best = max(leaders, key=lambda it: (bonus_of(t, it), len(commands[it])), default="")
    prompt = "Choose a Soviet leader for a commissar to replace"
    if id := await offer(t, NATO.side, "purge", "20.1", prompt, leaders, best=best):
        hex = t.place(id)
        t.note(KIND, id, "purged", "20.1", f"A commissar replaces {id}.")
        take_off(t, id, Box.REMOVED)
        await tidy(t, hex)
        await _move_on(t, id, hex)  # 14.3: one who was with this leader is not lost with him.
        await _post(t, commands[id], 1)
    ours = (it for it in t.stack(Box.CUP) if t.side(it) == SOVIET.side)
    chits = [it for it in ours if t.get(c.CHIT, it) in (actions.DIVISION, actions.FORMATION)]
    best = max(chits, key=lambda it: len(actions.called_by(t, it)), default="")
    prompt = "Choose a Soviet chit to take out of the cup"
    if chit := await offer(t, NATO.side, "withhold", "20.1", prompt, chits, best=best):
        t.note(KIND, chit, "withheld", "20.1", f"The {chit} chit is taken out of the cup.")
        t.move(chit, Box.PLAYED)


COMMISSARS = Chapter(
    traits=(COMMISSAR,),
    events={7: _purge},
    verbs={
        "purge": ("20.1", "when an event brings a commissar"),
        "withhold": ("20.1", "when an event brings a commissar"),
        "post": (RULE, "when a commissar needs a unit"),
    },
)


async def _post(t: Field, among: Sequence[str], commissars: int) -> None:
    best, prompt = min(among, key=lambda it: worth(t, it)), "Choose the commissar's unit"
    id = await choose(t, SOVIET.side, "post", RULE, prompt, among, best=best)
    t.note(KIND, id, "posted", RULE, f"A commissar joins {id}.")
    t.set(COMMISSAR, t.get(COMMISSAR, id) + commissars, id)


def _is_watched(t: Field, hex: str) -> bool:
    return any(t.place(id) == hex for id in t.board.traits[COMMISSAR.name])


@COMMISSARS.at(QUALITY)
def _cowed(t: Field, id: str, w: Working) -> int:
    return w.count(RULE, "commissar", -3) if _is_watched(t, t.place(id)) else 0


@COMMISSARS.at(STRUCK)
async def _no_step_back(t: Field, attack: Attack) -> None:
    shaken = attack.target in t.units(attack.hex) and any(it[0] == "R" for it in attack.results)
    if shaken and _is_watched(t, attack.hex):
        w = Working()
        w.count(RULE, "a rout check eliminates", attack.target)
        w.rests_on("fg-commissar")
        text = f"With a commissar in {attack.hex}, the rout check eliminates {attack.target}."
        t.rule(KIND, attack.target, "eliminates", text, w)
        attack.working.add(w)
        attack.results = tuple("E" if it.startswith("R") else it for it in attack.results)


@COMMISSARS.at(LOST)
async def _move_on(t: Field, id: str, hex: str) -> None:
    if not (commissars := t.get(COMMISSAR, id)):
        return
    division = t.counters[id].division
    others = [it for it in t.units_of(t.side(id)) if t.counters[it].division == division]
    if among := t.units(hex) or others:
        t.set(COMMISSAR, 0, id)
        await _post(t, among, commissars)
