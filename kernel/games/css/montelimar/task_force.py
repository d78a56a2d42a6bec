"""Task Force Butler (29.0), and Combat Command Sudre in its place (23.3)."""

from attrs import evolve

from ....rules import Objections, Refused, Scalar, UnusableInput, Working
from .. import actions
from .. import components as c
from ..chits import CHIT_TERMS, Terms
from ..components import Box, Kind
from ..events import create
from ..field import Field, name_of
from ..losses import take_off, tidy
from ..seams import OBJECTIONS, Chapter, Deed, Moment
from .displays import chit_of, transfer
from .resistance import FFI
from .sides import ALLIED, BUTLER, PARENT, SUDRE

REGIMENT = "143IR"
DISBANDS_ON = 24
"""Of August, at 0700. Sudre leaves as the night before begins."""

TASK_FORCE = Chapter()


def _is_own_chit(t: Field, chit: str) -> bool:
    is_ours = t.counters[chit].division in (BUTLER, SUDRE)
    return is_ours and t.get(c.CHIT, chit) == actions.DIVISION


@TASK_FORCE.at(CHIT_TERMS)
def _terms(t: Field, chit: str, terms: Terms) -> Terms:
    """Free for the cup, where it tires. Played at once it is a formation chit, even once drawn."""
    if not _is_own_chit(t, chit):
        return terms
    if not terms.at_once:
        return evolve(terms, price=0)
    bar, level = terms.bar, t.get(c.TROOP_QUALITY, t.counters[chit].division)
    if bar and bar.rule == "4.2":
        bar = None
        if t.place(chit) not in (Box.CHITS, Box.PLAYED) or t.get(c.PREEMPTED, chit):
            bar = Refused("29.0", f"{chit} is in the cup, was bought this turn, or is out of play")
        elif level <= ALLIED.no_formation_chits_at:
            bar = Refused("19.2", f"at troop quality {level}, {chit} cannot be played at once")
    return evolve(terms, tires=False, bar=bar)


@TASK_FORCE.at(OBJECTIONS)
def _french_guns(t: Field, deed: Deed) -> Objections:
    if deed.verb == "register" and t.counters[deed.unit].division == SUDRE:
        yield Refused("8.3.6", f"{deed.unit} is French, and only American guns fire for effect")


@TASK_FORCE.at(Moment.ACTIVATION_BEGINS)
async def _say_how_played(t: Field) -> None:
    if _is_own_chit(t, chit := t.get(c.ACTIVE)):
        w, how = Working(), "formation" if t.get(c.PREEMPTED, chit) else "division"
        w.count("29.0", "played as", how)
        w.rests_on("mo-task-force-chit")
        t.rule("task force", chit, how, f"{chit} is played as a {how} chit.", w)


@TASK_FORCE.at(Moment.TURN_BEGINS)
async def _keep_the_calendar(t: Field) -> None:
    if t.get(c.DAY) >= DISBANDS_ON and t.members(BUTLER):
        text = "Task Force Butler is disbanded, and joins the 143rd Infantry."
        t.note("task force", "Butler", "disbanded", "29.0", text)
        _disband(t)
    if t.get(c.DAY) + t.night >= DISBANDS_ON and _has_sudre(t):
        t.note("task force", "Sudre", "withdrawn", "29.0", "Combat Command Sudre is withdrawn.")
        await _withdraw(t)


def _has_sudre(t: Field) -> bool:
    return bool(t.members(SUDRE)) and t.place(chit_of(t, SUDRE)) != Box.REMOVED


@TASK_FORCE.at(Moment.SET_UP)
async def _choose_one(t: Field) -> None:
    """23.3: a scenario may list both, and only one takes the field."""
    if not (t.members(BUTLER) and _has_sudre(t)):
        return
    choice = t.options["mo-task-force"]
    if choice == "sudre":
        _disband(t)
    else:
        await _withdraw(t)
    if (chit := t.get(c.ACTIVE)) and t.place(chit) == Box.REMOVED:
        raise UnusableInput(f"`active` is {chit!r}, but the option mo-task-force is {choice}")


def _counters(t: Field, division: str) -> list[str]:
    return sorted(id for id, it in t.counters.items() if it.division == division)


def _make_room(t: Field) -> None:
    """A position need not have the 36th Division or its regiment until now."""
    division: dict[str, Scalar] = {"type": "chit", "division": name_of(PARENT)}
    chits: dict[str, dict[str, Scalar]] = {
        name_of(PARENT): {"chit": actions.DIVISION},
        REGIMENT: {"chit": actions.FORMATION, "formation": REGIMENT},
    }
    for id, traits in chits.items():
        if not t.find_piece(id):
            create(t, id, ALLIED.side, Box.CHITS, division | traits)


def _disband(t: Field) -> None:
    _make_room(t)
    for id in _counters(t, BUTLER):
        kind = t.counters[id].kind
        if kind is not Kind.CHIT:
            stays = kind is Kind.OTHER or t.get(FFI, id)
            transfer(t, [id], PARENT, None if stays else REGIMENT)
        elif t.place(id) != Box.REMOVED:
            t.move(id, Box.REMOVED)


async def _withdraw(t: Field) -> None:
    if resistance := [id for id in _counters(t, SUDRE) if t.get(FFI, id)]:
        _make_room(t)
        transfer(t, resistance, PARENT)
    ids = [id for id in _counters(t, SUDRE) if t.place(id) not in (Box.REMOVED, Box.ELIMINATED)]
    left = t.hexes_of(filter(t.on_map, ids))
    for id in ids:
        take_off(t, id, Box.REMOVED)
    for hex in left:
        await tidy(t, hex)
