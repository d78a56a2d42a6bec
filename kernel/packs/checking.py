"""Everything that is wrong with a pack or, if nothing is, whose its data is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import Factory, frozen

from ...events.errors import UnusableInput
from .draft import Draft
from .problems import Faulty, Place, Problem, TooFaulty
from .provenance import parts_of, sources_in
from .scenario import draft_of, file_of, finish

_OBJECTIONS = 20
"""How many times the rules are asked."""


@frozen
class Checked:
    problems: Sequence[Problem]
    complete: bool = True
    """False if there were too many problems to go on."""
    repairs: Sequence[Problem] = ()
    provenance: Mapping[str, Counter[str]] = Factory(dict)
    """For each part, how many of its rows or cells come from each source."""


def check(name: str | Path) -> Checked:
    path = file_of(name)
    try:
        draft, layers = draft_of(path)
    except Faulty as error:
        return Checked(error.args, complete=not isinstance(error, TooFaulty))
    counts = {part: Counter(sources_in(draft, part)) for part in parts_of(draft)}
    objections = list(_objections(draft, layers[0][0].game, path))
    provenance = {part: it for part, it in counts.items() if it}
    return Checked(objections, repairs=draft.problems.repairs, provenance=provenance)


def _objections(draft: Draft, game: str, path: Path) -> Iterator[Problem]:
    """The rules stop at their first. So the piece that it names is set aside, and they go again."""
    aside: set[str] = set()
    for _ in range(_OBJECTIONS):
        try:
            finish(draft, game, path.stem)
            return
        except UnusableInput as error:
            message = str(error)
        words = re.findall(r"[^\s,;]+?(?=(?:'s|:)?(?:[\s,;]|$))", message)
        named = [it for it in words if it in draft.rows]
        piece = next((it for it in named if it.casefold() in draft.pieces), None)
        if aside and (not named or aside.intersection(words)):
            return  # It may follow from what was set aside.
        yield Problem(draft.rows[piece or named[0]] if named else Place(str(path)), message)
        if piece is None:
            return
        aside.add(piece)
        del draft.pieces[piece.casefold()]
