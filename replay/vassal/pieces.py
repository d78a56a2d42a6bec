"""A piece's chain of traits, and the name, state and picture that they give it.

Only the traits below are read. The state of any other may hold a password, and is never kept.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from .commands import Spot, spot_from
from .syntax import chain, decimal, field, split, whole

_NO_OWNER = ("", "null", "nobody")
_VARIABLE = re.compile(r"\$([^$]{1,80})\$")
_LONGEST_NAME = 2_000
"""A label's format may repeat the name, and each further label double it again."""


class Picture(NamedTuple):
    image: str
    dx: int = 0
    dy: int = 0
    degrees: int = 0


class Keeper(NamedTuple):
    """Who masked or hid a piece."""

    key: str
    """A password, which must go no further than the roster, or else the name of a side."""
    is_side: bool


@define
class Look:
    """A piece as players see it, built up from the innermost trait outward."""

    name: str
    pictures: list[Picture]
    properties: dict[str, str]
    state: list[str] = Factory(list)
    facing: int = 0
    masked: bool = False
    hidden: bool = False
    keepers: set[Keeper] = Factory(set)


@frozen
class Layer:
    name: str
    images: tuple[str, ...]
    level_names: tuple[str, ...]
    offset: tuple[int, int]
    always_active: bool
    beneath: bool = False
    follows: str = ""
    first_level: int = 1

    def show(self, look: Look, state: str) -> None:
        level = whole(state.partition(";")[0]) or 0
        if self.follows and (value := whole(look.properties.get(self.follows, ""))) is not None:
            level = max(value - self.first_level + 1, 1)
        if (level := min(level, len(self.images))) <= 0:
            return
        if not self.follows and (level > 1 or not self.always_active):
            look.state.append(f"{self.name}={level}")
        if image := self.images[level - 1].strip():
            at = 0 if self.beneath else len(look.pictures)
            look.pictures.insert(at, Picture(image, *self.offset))
        text = self.level_names[level - 1] if level <= len(self.level_names) else ""
        if text.startswith("+"):
            look.name += text[1:]
        elif text.endswith("+"):
            look.name = text[:-1] + look.name
        elif text:
            look.name = text


@frozen
class Label:
    format: str

    def show(self, look: Look, state: str) -> None:
        def filled(text: str, **more: str) -> str:
            def value(found: re.Match[str]) -> str:
                return more.get(found[1], look.properties.get(found[1], ""))[:_LONGEST_NAME]

            return _VARIABLE.sub(value, text[:_LONGEST_NAME])

        # Braces hold a BeanShell expression, which only VASSAL can work out.
        label = "" if state.startswith("{") else filled(state).strip()
        if label and self.format and not self.format.startswith("{"):
            look.name = filled(self.format, pieceName=look.name, label=label)[:_LONGEST_NAME]


@frozen
class Properties:
    names: tuple[str, ...]
    can_change: bool

    def values(self, state: str) -> Iterator[tuple[str, str]]:
        return zip(self.names, [state] if self.can_change else split(state, ","), strict=False)

    def show(self, look: Look, state: str) -> None:
        if self.can_change and state:
            look.state.append(f"{self.names[0]}={state}")


@frozen
class Rotation:
    facings: int

    def show(self, look: Look, state: str) -> None:
        value = decimal(state, 0)
        degrees = round(-value if self.facings == 1 else value * 360 / self.facings)
        look.facing = (look.facing + degrees) % 360
        if degrees % 360:
            turned = (it._replace(degrees=(it.degrees + degrees) % 360) for it in look.pictures)
            look.pictures = list(turned)


@frozen
class Concealment:
    is_mask: bool
    by_side: bool
    """Its owner is then the name of a side, and no password."""

    def owner(self, state: str) -> str:
        return split(state, ";")[0] if self.is_mask else state

    def show(self, look: Look, state: str) -> None:
        is_on = self.owner(state) not in ("", "null")
        look.masked |= is_on and self.is_mask
        look.hidden |= is_on and not self.is_mask
        if (key := self.owner(state)) not in _NO_OWNER:
            look.keepers.add(Keeper(key, self.by_side))


Trait = Layer | Label | Properties | Rotation | Concealment


@frozen
class Kind:
    """What a piece's type says."""

    name: str
    image: str
    traits: dict[int, Trait]
    """By place in the chain."""
    stacks: bool

    def states(self, entries: list[str]) -> dict[int, str]:
        """The part of a state that we read. Its last entry is always the basic piece's."""
        return {at: entries[at] for at in self.traits if at < len(entries) - 1}

    def passwords(self, states: dict[int, str]) -> Iterator[str]:
        for at, state in states.items():
            trait = self.traits[at]
            if isinstance(trait, Concealment) and not trait.by_side:
                yield from {trait.owner(state)}.difference(_NO_OWNER)

    def printed_name(self, states: dict[int, str]) -> str:
        """The base name or failing that its layers', and so nothing that a player typed."""
        layers = {at: it for at, it in states.items() if isinstance(self.traits[at], Layer)}
        return self.name or self.look(layers).name.strip()

    def look(self, states: dict[int, str]) -> Look:
        inside_out = [(self.traits[at], states[at]) for at in sorted(states, reverse=True)]
        look = Look(self.name, [Picture(self.image)] if self.image else [], {})
        for trait, state in inside_out:
            if isinstance(trait, Properties):
                look.properties.update(trait.values(state))
        for trait, state in inside_out:
            trait.show(look, state)
        return look


def kind_of(type: str) -> Kind:
    *entries, last = chain(type)
    basic = split(last, ";")
    traits = {at: it for at, entry in enumerate(entries) if (it := _trait(entry))}
    seen: Counter[str] = Counter()
    for at, trait in reversed(traits.items()):
        if isinstance(trait, Layer):  # Layers often share a name, or have none.
            seen[trait.name] += 1
            if seen[trait.name] > 1:
                traits[at] = evolve(trait, name=f"{trait.name} {seen[trait.name]}")
    stacks = not any(entry.startswith("immob;") for entry in entries)
    return Kind(field(basic, 4), field(basic, 3).strip(), traits, stacks)


def position(entries: list[str]) -> Spot | None:
    return spot_from(split(entries[-1], ";"))


def _trait(entry: str) -> Trait | None:
    prefix = entry[:12].partition(";")[0]
    known = ("emb2", "emb", "label", "mark", "PROP", "rotate", "obs", "conceal", "hide")
    return _read_trait(entry) if prefix in known else None


@lru_cache(maxsize=4096)
def _read_trait(entry: str) -> Trait:
    """Cached, so that the pieces which have a trait in common share one copy."""
    fields = split(entry, ";")
    match fields[0]:
        case "emb2":
            return _layer(fields)
        case "emb":
            return _old_layer(fields)
        case "label":
            return Label(field(fields, 12))
        case "mark":
            return Properties(tuple(split(entry.partition(";")[2], ",")), can_change=False)
        case "PROP":
            return Properties((field(fields, 1),), can_change=True)
        case "rotate":
            return Rotation(whole(field(fields, 1)) or 1)
    by_side = any(it.startswith(("side:", "sides:")) for it in fields)
    return Concealment(fields[0] != "hide", by_side)


def _layer(fields: list[str]) -> Layer:
    images, names = (tuple(split(field(fields, at), ",")) for at in (16, 17))
    first_level = whole(field(fields, 24))
    has_switch = field(fields, 25) == "1"
    return Layer(
        name=_layer_name(field(fields, 19), field(fields, 1), field(fields, 4)),
        images=images,
        level_names=names,
        offset=(whole(field(fields, 14)) or 0, whole(field(fields, 15)) or 0),
        always_active=field(fields, 26) == "true" if has_switch else not field(fields, 3),
        beneath=field(fields, 13) == "true",
        follows=field(fields, 23) if field(fields, 22) == "true" else "",
        first_level=1 if first_level is None else first_level,
    )


def _layer_name(*choices: str) -> str:
    """Its own name or else a menu command's, unless that is the one that VASSAL fills in."""
    return next((it for it in choices if it not in ("", "Activate")), "layer")


def _old_layer(fields: list[str]) -> Layer:
    levels = [split(it, ",") for it in fields[9:]]
    return Layer(
        name=_layer_name(field(fields, 2), field(fields, 4)),
        images=tuple(it[0] for it in levels),
        level_names=tuple(field(it, 1) for it in levels),
        offset=(whole(field(fields, 7)) or 0, whole(field(fields, 8)) or 0),
        always_active=not field(fields, 1),
    )
