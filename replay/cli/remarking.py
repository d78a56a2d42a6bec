"""Disputes in a game from VASSAL. It has no rules to run, so they are only remarks."""

from collections.abc import Callable
from pathlib import Path

from ...events.ledger import Ledger
from ...events.vocabulary import Adjudicated, Decided, DiceRolled, Disputed, Event, GameStarted
from ...kernel.engine.settling import open_dispute
from ...projections import causes, history
from ...projections.records import record
from ...projections.views import check_side
from ..vassal.imported import SOMEONE
from .console import say, say_json, typed
from .showing import show_event


def dispute_imported(path: Path, about: int, side: str | None, text: str, *, as_json: bool) -> None:
    def objection(events: list[Event]) -> Event:
        return Disputed(_objector(events, side, causes.around(events, about)), about, text)

    number = _remark(path, objection, as_json=as_json)
    if not as_json:
        say(f"\nTo close it: hexledger adjudicate {typed(path)} {number} stands")


def close_imported(path: Path, verdict: Adjudicated, *, as_json: bool) -> None:
    def closing(events: list[Event]) -> Event:
        open_dispute(events, verdict.dispute)
        return verdict

    _remark(path, closing, as_json=as_json)


def _objector(events: list[Event], side: str | None, action: list[history.Entry]) -> str:
    """Such a game may have any number of sides, and they need not be the players."""
    started = events[0]
    assert isinstance(started, GameStarted)
    if side:
        check_side(side, started.setup.sides)
        return side
    actors = {it.side for _, it in action if isinstance(it, Decided | DiceRolled)}
    others = [it for it in started.setup.sides if it not in actors]
    return others[0] if len(others) == 1 and len(started.setup.sides) == 2 else SOMEONE


def _remark(path: Path, make: Callable[[list[Event]], Event], *, as_json: bool) -> int:
    """Add an event that changes nothing, and return its number."""
    ledger, events = Ledger.open(path)
    with ledger:
        ledger.append([remark := make(events)])
    number = len(events)
    if as_json:
        opened = {"dispute": number} if isinstance(remark, Disputed) else {}
        say_json({"events": number + 1, "added": [record(number, remark)]} | opened)
    else:
        show_event(number, remark)
    return number
