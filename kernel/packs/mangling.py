"""What a spreadsheet makes of text that looks like a number or a date, and the way back."""

import datetime
import re
import unicodedata
from collections.abc import Container, Iterator
from typing import NamedTuple

from ..hexes.grid import Cell, Grid
from ..rules.rulings import listed
from .problems import BadValue

MONTHS = tuple(
    tuple(names.split())
    for names in (
        "jan january januar jän janv ene gen",
        "feb february februar févr fév fev",
        "mar march märz mär mrz mars mrt",
        "apr april avr abr",
        "may mai mag mei maj",
        "jun june juni juin giu",
        "jul july juli juil lug",
        "aug august août ago",
        "sep september sept set",
        "oct october oktober okt ott out",
        "nov november",
        "dec december dezember dez déc dic",
    )
)
"""As English, German, French, Spanish, Italian, Portuguese and Dutch spreadsheets print them."""
CURE = "format the column as text and type it again"

_MONTH = {name: number for number, names in enumerate(MONTHS, 1) for name in names}
_GAP, _NAME, _YEAR = r"[-./, ]+", r"([^\W\d_]{3,9})\.?", "([0-9]{4}|[0-9]{2})"
_MIDNIGHT = re.compile(r"[- t](0?0:00(:00)?|12:00(:00)?[- ]am)$")
_DAY_ZERO = datetime.date(1899, 12, 30)
_TOO_EARLY = 2020
"""A date before this year was not completed with the year of typing: its year was typed."""
_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]{1,9})?")


class Reading(NamedTuple):
    """Two numbers that may have been typed."""

    first: int
    second: int
    day_first: bool | None = None
    """What the spreadsheet's habit must have been, if this depends on it."""

    def spellings(self) -> list[str]:
        first, second, _ = self
        return [*(f"{first}{it}{second}" for it in "/-:"), f"{first}.{second:02}"]


def date_readings(text: str) -> list[Reading]:
    """`2-Jan` was 1/2 in America and 2/1 elsewhere. Empty if the text is no date."""
    text = _MIDNIGHT.sub("", text.casefold())
    if found := re.fullmatch(f"([0-9]{{4}}){_GAP}([0-9]{{1,2}}){_GAP}([0-9]{{1,2}})", text):
        return _of_date(int(found[3]), int(found[2]), found[1])
    if found := re.fullmatch(f"([0-9]{{1,2}})([-./])([0-9]{{1,2}})\\2{_YEAR}", text):
        # In figures, a spreadsheet prints day and month in the order in which it reads them.
        first, second = int(found[1]), int(found[3])
        month = first * second if 1 in (first, second) else 0
        return _with_year([Reading(first, second)], month, found[4])
    found = re.fullmatch(f"([0-9]{{1,2}})({_GAP}){_NAME}(?:{_GAP}{_YEAR})?", text)
    if found and (month := _MONTH.get(found[3], 0)):
        readings = _of_date(int(found[1]), month, found[4])
        return [it for it in readings if it.day_first is not False or "." not in found[2]]
    found = re.fullmatch(f"{_NAME}{_GAP}([0-9]{{1,2}})(?:{_GAP}{_YEAR})?", text)
    if found and (month := _MONTH.get(found[1], 0)):
        day = int(found[2])
        return _of_date(day, month, found[3]) if found[3] else [Reading(month, day)]
    if re.fullmatch("3[6-9][0-9]{3}|4[0-9]{4}", text):  # A date that has lost its format.
        date = _DAY_ZERO + datetime.timedelta(int(text))
        return _of_date(date.day, date.month, str(date.year))
    return []


def _of_date(day: int, month: int, year: str | None) -> list[Reading]:
    readings = [Reading(day, month, True), Reading(month, day, False)]
    if day == month or day > len(MONTHS):
        readings = [it._replace(day_first=None) for it in readings[: 1 + (day != month)]]
    return _with_year(readings, month * (day == 1), year)


def _with_year(readings: list[Reading], month: int, year: str | None) -> list[Reading]:
    """1/0 is no day of any month, so it is taken for the first of January 2000."""
    if not (month and year):
        return readings
    typed = Reading(month, int(year) % 100)
    full = int(year) if len(year) == 4 else 2000 + int(year)
    return [typed] if full < _TOO_EARLY else [*readings, typed]


def number_spellings(text: str) -> Iterator[str]:
    """The other ways to write a number or a time: `0,50` may be 0.5 or 1/2, and `03:01:00` 3:1."""
    if time := re.fullmatch("([0-9]{1,2}):([0-9]{2})(:00)?[- ]?([ap]m)?", text, re.IGNORECASE):
        yield f"{int(time[1])}:{int(time[2])}"
    elif re.fullmatch("[-+]?[0-9]+[.,][0-9]{1,2}", text):
        yield (plain := text.replace(",", ".").rstrip("0").rstrip("."))
        if plain == "0.5":
            yield "1/2"
    elif text in ("\u00bd", "\u00bc", "\u00be"):
        yield unicodedata.normalize("NFKC", text).replace("\u2044", "/")
        yield str(unicodedata.numeric(text))


def may_have_been(text: str, typed: str) -> bool:
    """Whether a spreadsheet could have made `text` of `typed`."""
    if _NUMBER.fullmatch(text) and _NUMBER.fullmatch(typed):
        return float(text.replace(",", ".")) == float(typed.replace(",", "."))
    spellings = (it for reading in date_readings(text) for it in reading.spellings())
    return typed in (*spellings, *number_spellings(text))


def cause_of(text: str) -> str:
    """The end of a message about a value, if a spreadsheet seems to be to blame."""
    if text.startswith("#"):
        return f"; that is a spreadsheet's error, so {CURE}"
    if re.fullmatch("[0-9]([.,][0-9]+)?e[-+][0-9]+", text, re.IGNORECASE):
        return f"; a spreadsheet has rounded it as a number, so {CURE}"
    if date_readings(text) and not text.isdigit():
        return f"; a spreadsheet has taken it for a date, so {CURE}"
    return ""


def restore_hex(text: str, grid: Grid, among: Container[Cell] | None = None) -> str | None:
    """The hex number that was typed, or None. `among` is the map, if that is known yet."""
    if grid.locate(text):
        return text
    cells = {it: grid.locate(it) for it in _hex_spellings(text, grid.separator)}
    meant = [it for it, cell in cells.items() if cell]
    if len(meant) > 1 and among is not None:
        meant = [it for it in meant if cells[it] in among] or meant
    if len(meant) > 1:
        choices = listed(meant, "or")
        raise BadValue(f"{text!r} is a date that a spreadsheet made of {choices}; {CURE}")
    return meant[0] if meant else None


def _hex_spellings(text: str, separator: str) -> Iterator[str]:
    bare = "".join(text.split())
    if not separator:
        # A thousands mark is followed by three digits, and lost zeros were at the front.
        found = re.fullmatch("([0-9])[.,'\u2019]?([0-9]{3})([.,]00?)?", bare)
        short = re.fullmatch("([0-9]{1,3})([.,]00?)?", bare)
        yield found[1] + found[2] if found else short[1].zfill(4) if short else bare
    elif readings := date_readings(text):
        # Where a full stop makes a date, the day comes first.
        usual = [it for it in readings if it.day_first is not False]
        if separator == "." and usual[0].first > len(MONTHS):
            usual = usual[:1]
        for it in usual if separator == "." else readings:
            yield f"{it.first}{separator}{it.second:02}"
    elif separator == "." and (
        found := re.fullmatch("([0-9]{1,2}|[0-9]{3}(?=.))(?:[.,]([0-9]{1,2})0*)?", bare)
    ):
        yield f"{found[1]}.{found[2] or '':0<2}"  # Lost zeros were at the end: 38.3 is never 38.03.
    else:
        yield bare
