"""A step's facts in a few words, since a VASSAL step has no order to quote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...events.vocabulary import Fact, PieceMoved, PiecePlaced, TraitChanged
from ...projections.board import Board
from .imported import BOARDS, REMOVED, STATE_SEPARATOR

_MOST = 6
_SWITCHES = {"masked": ("unmasks {}", "masks {}"), "hidden": ("reveals {}", "hides {}")}


def deeds(board: Board, facts: Sequence[Fact]) -> list[str]:
    """`board` has taken these facts in. Pieces that fare alike share a phrase."""
    gone = {
        it.piece for it in facts if isinstance(it, PieceMoved) and REMOVED in (it.before, it.after)
    }
    names: defaultdict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, PiecePlaced | PieceMoved):
            names[_going(fact)].append(board.placed[fact.piece].name)
        elif isinstance(fact, TraitChanged) and fact.trait == BOARDS:
            names["lays out the boards of {}"].append(fact.subject)
        elif isinstance(fact, TraitChanged) and fact.subject not in gone:
            for phrase in _changing(fact):
                names[phrase].append(board.placed[fact.subject].name)
    return [phrase.replace("{}", some(them, ", "), 1) for phrase, them in names.items()]


def shifts(board: Board, facts: Sequence[Fact]) -> str:
    """For a step with no deeds, such as a move within a hex or a stack."""
    ids = dict.fromkeys(it.subject for it in facts if isinstance(it, TraitChanged))
    return f"adjusts {some([board.placed[id].name for id in ids], ', ')}"


def some(items: Sequence[str], separator: str = "; ") -> str:
    more = len(items) - _MOST
    return separator.join(items[:_MOST]) + f" and {more:,} more" * (more > 0)


def _going(fact: PiecePlaced | PieceMoved) -> str:
    if isinstance(fact, PiecePlaced):
        return f"places {{}} in {fact.place}"
    if fact.after == REMOVED:
        return f"removes {{}} from {fact.before}"
    if fact.before == REMOVED:
        return f"puts {{}} back in {fact.after}"
    return f"moves {{}} from {fact.before} to {fact.after}"


def _changing(fact: TraitChanged) -> Iterator[str]:
    if fact.trait in _SWITCHES:
        yield _SWITCHES[fact.trait][bool(fact.after)]
    elif fact.trait == "facing":
        yield f"turns {{}} to {fact.after or 0} degrees"
    elif fact.trait == "shown" and fact.after:
        yield f"shows {{}} as {fact.after}"
    elif fact.trait == "state":
        before, after = (
            dict.fromkeys(str(it).split(STATE_SEPARATOR) if it else ())
            for it in (fact.before, fact.after)
        )
        if gained := [it for it in after if it not in before]:
            yield f"sets {{}} to {some(gained, ', ')}"
        elif lost := [it for it in before if it not in after]:
            yield f"clears {{}} of {some(lost, ', ')}"
