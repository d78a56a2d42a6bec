"""The cells of a pack, read as the types that the rules declare."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ...events.setup import Scalar
from ..rules.rulings import advice
from ..rules.traits import Records, Trait
from .mangling import cause_of
from .problems import BadValue
from .text import DASHES, slug

# A spreadsheet saves TRUE and FALSE in its own language.
_YES = {"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO = {"false", "no", "n", "0", "falsch", "faux", "falso", "onwaar"}


def whole_number(name: str, text: str, limits: tuple[int, int]) -> int:
    # Spreadsheets may write 9 as 9.0 or 9,00. Three zeros could be a thousand, so they are refused.
    found = re.fullmatch("([+-]?[0-9]{1,9})([.,]0{1,2})?", text.translate(DASHES).strip())
    if not found or not limits[0] <= int(found[1]) <= limits[1]:
        wanted = f"a whole number from {limits[0]} to {limits[1]}"
        if re.fullmatch("[0-9]{1,3}[.,' ][0-9]{3}", text):
            wanted += ", written with no thousands mark"
        raise BadValue(f"{name} is {text!r}, not {wanted}{cause_of(text)}")
    return int(found[1])


def one_of(name: str, text: str, choices: Sequence[str]) -> str:
    if slug(text) not in choices:
        raise BadValue(f"{name} is {text!r}{advice(text, choices)}")
    return slug(text)


def trait_value(trait: Trait[Any], text: str) -> Scalar:
    """In its stored form: None for the default."""
    if trait.type is bool:
        if slug(text) not in _YES | _NO:
            raise BadValue(f"{trait.name} is {text!r}, not yes or no")
        return trait.store(slug(text) in _YES)
    if trait.type is int:
        return trait.store(whole_number(trait.name, text, trait.limits))
    if trait.type is Fraction:
        return trait.store(_fraction(trait, text))
    if isinstance(trait, Records):
        try:
            return trait.store(trait.read(text) if trait.read else trait.load(text))
        except (ValueError, TypeError, LookupError, RecursionError, ExceptionGroup):
            wanted = f"like {trait.example!r}{cause_of(text)}"
            raise BadValue(f"{trait.name} is {text!r}, not {wanted}") from None
    if trait.members:
        try:
            return trait.store(trait.type(slug(text)))
        except ValueError:
            return one_of(trait.name, text, [str(it) for it in trait.members])
    return trait.store(text)


def _fraction(trait: Trait[Any], text: str) -> Fraction:
    low, high = trait.limits
    spelled = re.fullmatch("[0-9]{1,6}([.,][0-9]{1,2}|/[1-9][0-9]?)?", text)
    if not spelled or not low <= (value := Fraction(text.replace(",", "."))) <= high:
        wanted = f"a number such as 1.5 from {low} to {high}{cause_of(text)}"
        raise BadValue(f"{trait.name} is {text!r}, not {wanted}")
    return value


def by_heading(traits: Iterable[Trait[Any]]) -> dict[str, Trait[Any]]:
    return {slug(it): trait for trait in traits for it in (trait.name, *trait.aliases)}


def trait_named(name: str, traits: Iterable[Trait[Any]], what: str) -> Trait[Any]:
    by_name = by_heading(traits)
    if slug(name) not in by_name:
        known = sorted({trait.name for trait in by_name.values()})
        raise BadValue(f"there is no {what} {name!r}{advice(name, known)}")
    return by_name[slug(name)]
