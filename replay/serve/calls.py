"""What the page may ask of the server. Each call takes the same request, and answers in JSON.

The server hands out the page that makes these calls, so the two change together. They are internal.
"""

from collections.abc import Callable
from typing import Any

from attrs import Factory, frozen

from ...events.errors import Conflict, Damage, UnusableInput
from ...kernel.rules.chance import Draw, Roll
from ...kernel.rules.questions import Question
from ...kernel.rules.rulings import Refused
from . import pointing
from .drafting import Draft, Pick, draft_of, draft_record, form_record
from .sitting import Sitting

Answer = dict[str, Any]


@frozen
class Call:
    stamp: str = ""
    """Of the state that the page shows."""
    reel: str = ""
    rows: int = 0
    """How many rows of that reel the page has."""
    order: str = ""
    consent: bool = False
    verb: str = ""
    picks: list[Pick] = Factory(list)
    source: str = ""
    target: str = ""
    message: str = ""


def state(sitting: Sitting, call: Call) -> Answer:
    """The rows that the page lacks, and what the game waits for."""
    rows, awaited, last = sitting.reel.rows, sitting.awaited, sitting.last_order
    first = call.rows if call.reel == sitting.reel_name and 0 <= call.rows <= len(rows) else 0
    return {
        "stamp": sitting.stamp,
        "seat": sitting.seat,
        "reel": sitting.reel_name,
        "first": first,
        "rows": rows[first:],
        "awaited": awaited,
        "asked": None if awaited or sitting.game.waiting else _asked(sitting),
        "waiting": sitting.game.waiting,
        "byMail": sitting.by_mail is not None,
        "undo": last and {"order": last[0].answer, "consent": last[1]},
        "hasSight": sitting.game.rulebook.visible is not None,
    }


def _asked(sitting: Sitting) -> Answer | None:
    asked = sitting.game.question
    if asked is None:
        return None
    about = {"side": asked.side, "prompt": asked.prompt}
    match asked:
        case Question():
            forms = [form_record(form) for form in asked.forms]
            return about | {"rule": asked.rule, "forms": forms}
        case Roll():
            if sitting.game.table.secret not in ("", sitting.seat):
                about["prompt"] = "Roll for the bot"
            return about | {"dice": asked.dice, "faces": list(asked.values)}
        case Draw():
            return about | {"chits": asked.contents}
    return None


def _draft(sitting: Sitting, call: Call) -> Draft:
    return draft_of(sitting.game.table, sitting.question, call.verb, call.picks)


def _pick(sitting: Sitting, call: Call) -> Answer:
    draft = _draft(sitting, call)
    if refusal := draft.refusal:
        raise refusal
    return draft_record(draft)


def _give(sitting: Sitting, call: Call) -> Answer:
    sitting.give(call.order)
    return state(sitting, call)


def _undo(sitting: Sitting, call: Call) -> Answer:
    sitting.undo(consent=call.consent)
    return state(sitting, call)


def _hand_over(sitting: Sitting, call: Call) -> Answer:
    sitting.hand_over()
    return state(sitting, call)


def _send(sitting: Sitting, call: Call) -> Answer:
    return {"message": sitting.send(), **state(sitting, call)}


def _receive(sitting: Sitting, call: Call) -> Answer:
    try:
        sitting.receive(call.message)
    except (Conflict, Damage, UnusableInput) as error:
        raise Refused("", str(error)) from error
    return state(sitting, call)


def _hint(sitting: Sitting, _: Call) -> Answer:
    return {"side": sitting.question.side, "order": sitting.game.suggest()}


CALLS: dict[str, Callable[[Sitting, Call], Answer]] = {
    "state": state,
    "pick": _pick,
    "preview": lambda sitting, call: pointing.preview(sitting, _draft(sitting, call)),
    "look": lambda sitting, call: pointing.look(sitting, call.source, call.target),
    "hint": _hint,
    "give": _give,
    "undo": _undo,
    "hand-over": _hand_over,
    "send": _send,
    "receive": _receive,
}
