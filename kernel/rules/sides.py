"""The two sides of a game."""

from enum import StrEnum
from functools import cached_property
from typing import Self


class Sides(StrEnum):
    """Each member is its id, and then its label if a capital is not enough: `"nato", "NATO"`."""

    label: str

    def __new__(cls, id: str, label: str = "") -> Self:
        side = str.__new__(cls, id)
        side._value_, side.label = id, label or id.capitalize()
        return side

    @cached_property
    def enemy(self) -> Self:
        (other,) = (side for side in type(self) if side is not self)
        return other
