"""Declared, typed state. On disk a trait is a name and a scalar."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar

import cattrs
from attrs import field, frozen

from ...events.setup import Scalar, TraitSpec

T = TypeVar("T")


@frozen(eq=False)
class Trait(Generic[T]):
    """`Trait("mode", Mode, Mode.FIRE)`. The type is bool, int, str, a StrEnum or a Fraction.

    A trait that may be absent is declared as `Trait[Mode | None]("mode", Mode, None)`.
    """

    name: str
    type: type[Any]
    default: T
    on: Literal["piece", "hex", "hexside", "formation", "game"] = "piece"
    role: Literal["printed", "status", "bookkeeping", "secret"] = "status"
    required: bool = False
    """Whether a pack must give it for every piece."""
    aliases: tuple[str, ...] = ()
    """Other names for it in a pack."""
    limits: tuple[int, int] = (0, 999)
    """For a number in a pack."""
    lasts: str = ""
    """The span of play after which `Table.expire` clears it, in the game's own word."""
    members: Mapping[Scalar, Any] | None = field(init=False, repr=False)
    is_secret: bool = field(init=False, repr=False)
    is_plain: bool = field(init=False, repr=False)
    """Whether a value is stored as it is."""

    @is_plain.default
    def _is_plain(self) -> bool:
        return self.type in (bool, int, str)

    @is_secret.default
    def _is_secret(self) -> bool:
        return self.role == "secret"

    @members.default
    def _members(self) -> Mapping[Scalar, Any] | None:
        return {it.value: it for it in self.type} if issubclass(self.type, StrEnum) else None

    def load(self, stored: Scalar) -> T:
        if stored is None:
            return self.default
        value: Any = self.members[stored] if self.members else stored
        return _fraction(value) if self.type is Fraction else value  # type: ignore[return-value]

    def store(self, value: T) -> Scalar:
        """A default is stored as None, so that equal positions have equal hashes."""
        return None if value == self.default else _plain(value)

    @property
    def spec(self) -> TraitSpec:
        return TraitSpec(self.on, self.role, _plain(self.default))


@frozen(eq=False)
class Records(Trait[tuple[T, ...]]):
    """Several frozen attrs records of one class, such as the barrages on a hex, stored as JSON."""

    read: Callable[[str], tuple[T, ...]] | None = None
    """From what a player types in a pack. It raises ValueError. Without it, a pack gives JSON."""
    example: str = "[{...}]"

    def load(self, stored: Scalar) -> tuple[T, ...]:
        return () if stored is None else _records(self.type, stored)  # type: ignore[arg-type]

    def store(self, value: tuple[T, ...]) -> Scalar:
        plain = cattrs.unstructure(list(value))
        return json.dumps(plain, ensure_ascii=False, separators=(",", ":")) if value else None

    @property
    def spec(self) -> TraitSpec:
        return TraitSpec(self.on, self.role, None)


def traits_in(*modules: ModuleType) -> tuple[Trait[Any], ...]:
    """Every trait that these modules declare, in order."""
    found = (it for module in modules for it in vars(module).values() if isinstance(it, Trait))
    traits = tuple(dict.fromkeys(found))
    assert len({it.name for it in traits}) == len(traits), "two traits share a name"
    return traits


@lru_cache(maxsize=1024)
def _records(kind: Any, stored: Any) -> tuple[Any, ...]:
    return tuple(cattrs.structure(it, kind) for it in json.loads(stored))


_fraction = lru_cache(maxsize=1024)(Fraction)


def _plain(value: Any) -> Scalar:
    """A StrEnum and a Fraction are both stored as their text."""
    return value if value is None or isinstance(value, int) else str(value)
