"""VASSAL knows a player by an unhashed password. None of them may reach a log.

No field that holds one is ever copied. This is for the free text that one may have strayed into.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import Factory, define, evolve

from ...events import vocabulary as v
from ...events.vocabulary import Event
from . import limits
from .chat import plain
from .commands import Player
from .pieces import Keeper

_ORDINARY = re.compile(
    r".|[\W\d_]{2}|a[hmnst]|b[ey]|do|go|h[aeim]|i[fnst]|m[ey]|no|o[fhknr]|so|to|u[ps]|we|ll|[rv]e",
    re.IGNORECASE | re.DOTALL,
)
"""Blanking every `a`, `to` or `12` would wreck the text, and give the password away as well."""
_ANNOUNCED = r"(?i:\b(?:pass ?word|passwort|pwd?)(?:\W{1,3}(?:is|was))?\W{1,8}?)"
_UNMISTAKABLE = 8
"""From this length, a password is blanked even inside a word."""
_ADDRESS = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_TYPED_TRAITS = ("shown", "state", "keeper")
_TEXT_FIELDS: dict[type[Event], tuple[str, ...]] = {
    v.Asked: ("side",),
    v.Decided: ("side", "answer"),
    v.DiceRolled: ("side", "purpose"),
    v.ChitDrawn: ("side",),
    v.Ruling: ("text",),
    v.PiecePlaced: ("side",),
    v.Noted: ("author", "text"),
    v.Rewound: ("side",),
}
Blank = Callable[[str], str]


@define
class Roster:
    sides: dict[str, str] = Factory(dict)
    """Who plays each side."""
    _numbers: dict[str, int] = Factory(dict)
    _names: dict[str, str] = Factory(dict)

    def meet(self, player: Player) -> str:
        """Take note of a password, and return what to call its owner, if there is one."""
        if player.side and player.side != "<observer>":
            self.sides[player.side] = player.name
        if (password := player.password) in ("", "null"):
            return ""
        number = self._numbers.setdefault(password, len(self._numbers) + 1)
        limits.check(number, limits.PLAYERS, "players")
        if player.name:
            self._names[password] = player.name
        return self._names.get(password, f"player {number}")

    def name_of(self, keeper: Keeper) -> str:
        """Only what the roster calls a side is taken for one, lest it be a password after all."""
        if keeper.is_side:
            return keeper.key if keeper.key in self.sides else ""
        return self.meet(Player(keeper.key))

    def blanker(self, printed: str) -> Blank:
        """What takes passwords and e-mail addresses out of text.

        `printed` is the module's own wording, such as the counters' names. A password that happens
        to be part of it is left, as a gap in a known name would spell it out. So is one that is an
        ordinary short word, unless it is all of the text. Any goes if the text calls it a password.
        """
        aliases = {
            spelling: f"[player {number}]"
            for password, number in self._numbers.items()
            for spelling in (password, plain(password))
            if spelling
        }
        known = {it: _pattern(it) for it in sorted(aliases, key=len, reverse=True)}
        stray = [
            rf"\A{re.escape(password)}\Z" if _ORDINARY.fullmatch(password) else pattern
            for password, pattern in known.items()
            if not re.search(pattern, printed)
        ]
        announced = [f"(?P<words>{_ANNOUNCED})(?:{'|'.join(known.values())})"] * bool(known)
        private = re.compile("|".join([*announced, *stray, _ADDRESS]))

        def alias(found: re.Match[str]) -> str:
            words = found.groupdict().get("words") or ""
            return words + aliases.get(found[0][len(words) :], "[address]")

        return cache(lambda text: private.sub(alias, text))


def blanked(event: Any, blank: Blank) -> Any:
    """An event with `blank` applied to all that a player could have typed."""
    changes: dict[str, Any] = {
        name: blank(getattr(event, name)) for name in _TEXT_FIELDS.get(type(event), ())
    }
    match event:
        case v.TraitChanged(before=before, after=after) if event.trait in _TYPED_TRAITS:
            changes["before"], changes["after"] = (
                before and blank(str(before)),
                after and blank(str(after)),
            )
        case v.PiecePlaced(traits=traits):
            typed = {name: blank(str(traits[name])) for name in _TYPED_TRAITS if name in traits}
            changes["traits"] = {**traits, **typed}
        case v.Rewound():
            changes["undone"] = tuple(blanked(fact, blank) for fact in event.undone)
    is_same = all(getattr(event, name) == value for name, value in changes.items())
    return event if is_same else evolve(event, **changes)


def _pattern(password: str) -> str:
    text = re.escape(password)
    return text if len(password) >= _UNMISTAKABLE else rf"(?<![^\W_]){text}(?![^\W_])"
