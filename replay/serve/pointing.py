"""What an order would do: its route, its sight lines and its odds.

These are worked out on the view of the person at the screen, so they can give away no secret.
"""

from collections.abc import Iterator
from typing import Any

import structlog

from ...kernel.engine.odds import quote
from ...kernel.packs.scenario import lay_table
from ...kernel.rules.rulings import Impossible
from ...kernel.rules.shapes import Path, Vocabulary
from ...kernel.rules.sight import Sight
from ...projections import history
from ..page.marks import Attack, Mark, Ring, Route, SightLine
from ..page.reel import odds_record, steps_record
from .drafting import Draft, refusal_record
from .sitting import Sitting

log = structlog.get_logger()

_MOST_RUNS = 300
"""No order can be given while odds are worked out, so those that take longer are left out."""


def preview(sitting: Sitting, draft: Draft) -> dict[str, Any]:
    if refusal := draft.refusal:
        record = {"refusal": refusal_record(refusal)}
    elif draft.form.settled_by and (draft := draft.filled_out()).is_whole:
        record = _odds(sitting, draft)
    else:
        record = {}
    marks: list[Mark] = list(_routes(sitting, draft))
    for source, target in [] if marks else _aims(sitting, draft):
        marks.append(Ring(target))
        if not source or not draft.form.settled_by:
            continue
        if sight := _sight(sitting, source, target):
            record.setdefault("sight", _sight_record(sight))
            marks.append(_line(sitting, source, target, sight))
        else:
            marks.append(Attack(sitting.game.board.places[source], target))
    return record | {"text": draft.text, "marks": sitting.artist.marks(dict.fromkeys(marks))}


def look(sitting: Sitting, source: str, target: str) -> dict[str, Any]:
    """The sight line from a hex or a piece to a hex, or with no target all that it sees."""
    game = sitting.game
    for end in filter(None, (game.board.places.get(source, source), target)):
        if end not in game.table.atlas:
            raise Impossible("", f"{end!r} is no hex of this map")
    if not (source and game.rulebook.visible):
        raise Impossible("", "there is no sight line to draw")
    if target and (sight := _sight(sitting, source, target)):
        marks = sitting.artist.marks([_line(sitting, source, target, sight)])
        return {"sight": _sight_record(sight), "marks": marks}
    with (table := lay_table(sitting.reel.board)).refereed():
        return {"visible": list(game.rulebook.visible(table, source))}


def _odds(sitting: Sitting, draft: Draft) -> dict[str, Any]:
    reel = sitting.reel
    action = history.last_action(history.live(reel.events))
    try:
        odds = quote(sitting.game.rulebook, reel.board, action, draft.text, most_runs=_MOST_RUNS)
    except Exception:  # A view lacks the other side's secrets, so the rules may not run on it.
        if structlog.is_configured():
            log.debug("no odds for this order", order=draft.text, exc_info=True)
        return {}
    return {"odds": odds_record(odds.outcomes, odds.assumptions), "steps": steps_record(odds.steps)}


def _picked(draft: Draft, vocabulary: Vocabulary) -> list[str]:
    parts = (it for it in draft.form.parts if it.vocabulary is vocabulary)
    return [word for part in parts for word in draft.order.some(part.name)]


def _routes(sitting: Sitting, draft: Draft) -> Iterator[Route]:
    """A path starts from the first piece that the order names, or else that the question does."""
    places, asked = sitting.game.board.places, sitting.question
    starts = (*_picked(draft, Vocabulary.PIECE), *asked.subject.split(), "")
    for part in draft.form.parts:
        if isinstance(part, Path) and (path := draft.order.some(part.name)):
            yield Route((places.get(starts[0], starts[0]), *path), asked.side)


def _aims(sitting: Sitting, draft: Draft) -> list[tuple[str, str]]:
    """Each of the side's pieces in the order, with the hex that the order is aimed at."""
    table, side = sitting.game.table, sitting.question.side
    pieces = [it for it in _picked(draft, Vocabulary.PIECE) if table.place(it) in table.atlas]
    enemies = [table.place(it) for it in pieces if table.side(it) != side]
    targets = [*enemies, *_picked(draft, Vocabulary.HEX)][:1]
    ours = [it for it in pieces if table.side(it) == side] or [""]
    return [(source, target) for target in targets for source in ours]


def _sight(sitting: Sitting, source: str, target: str) -> Sight | None:
    if not (sight := sitting.game.rulebook.sight):
        return None
    with (table := lay_table(sitting.reel.board)).refereed():
        return sight(table, source, target)


def _line(sitting: Sitting, source: str, target: str, sight: Sight) -> SightLine:
    """A line that is only too long is blocked by its target."""
    blockers = () if sight.clear else sight.blocked_by or (target,)
    return SightLine(sitting.game.board.places.get(source, source), target, blockers)


def _sight_record(sight: Sight) -> dict[str, Any]:
    return {"clear": sight.clear, "range": sight.range, "reason": sight.reason, "rule": sight.rule}
