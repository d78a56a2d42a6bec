"""What several commands print with `--json`."""

from collections.abc import Iterable
from typing import Any

import attrs

from ...events.vocabulary import Event
from ...kernel.engine.game import Game
from ...kernel.rules.questions import Question
from ...projections.records import record, step_records
from ..findings import Finding


def state_record(game: Game, added: Iterable[tuple[int | None, Event]]) -> dict[str, Any]:
    asked = game.question
    waiting: dict[str, Any] | None = None
    if asked and game.waiting:
        waiting = {"side": asked.side, "prompt": game.waiting, "forms": []}
    elif isinstance(asked, Question):
        forms = [form.usage for form in asked.forms if form.example()]
        examples = list(asked.examples(3))
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": forms, "examples": examples}
    elif asked:
        waiting = {"side": asked.side, "prompt": asked.prompt, "forms": [asked.usage]}
    return {
        "game_id": game.started.game_id,
        "events": sum(seq is not None for seq, _ in game.numbered()),
        "finished": game.board.finished,
        "waiting": game.waiting,
        "question": waiting,
        "added": [record(seq or 0, event) | {"seq": seq} for seq, event in added],
    }


def finding_record(finding: Finding) -> dict[str, Any]:
    return attrs.asdict(finding, recurse=False) | {"steps": step_records(finding.steps)}
