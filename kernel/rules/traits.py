"""Declared, typed state. On disk a trait is a name and a scalar."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Generic, Literal, TypeVar, cast

from attrs import field, frozen

from ...events.setup import Scalar, TraitSpec

T = TypeVar("T")


@frozen(eq=False)
class Trait(Generic[T]):
    """`Trait("mode", Mode, Mode.FIRE)`. The type is bool, int, str or a StrEnum.

    A trait that may be absent is declared as `Trait[Mode | None]("mode", Mode, None)`.
    """

    name: str
    type: type[Any]
    default: T
    on: Literal["piece", "hex", "hexside", "formation", "game"] = "piece"
    role: Literal["printed", "status", "bookkeeping"] = "status"
    required: bool = False
    """Whether a pack must give it for every piece."""
    aliases: tuple[str, ...] = ()
    """Other names for it in a pack."""
    limits: tuple[int, int] = (0, 999)
    """For a number in a pack."""
    members: Mapping[Scalar, Any] | None = field(init=False, repr=False)

    @members.default
    def _members(self) -> Mapping[Scalar, Any] | None:
        return {it.value: it for it in self.type} if issubclass(self.type, StrEnum) else None

    def load(self, stored: Scalar) -> T:
        if stored is None:
            return self.default
        return cast("T", self.members[stored] if self.members else stored)

    def store(self, value: T) -> Scalar:
        """A default is stored as None, so that equal positions have equal hashes."""
        return None if value == self.default else _plain(value)

    @property
    def spec(self) -> TraitSpec:
        return TraitSpec(self.on, self.role, _plain(self.default))


def _plain(value: Any) -> Scalar:
    return cast("Scalar", value.value if isinstance(value, StrEnum) else value)
