"""The page that goes with a copy: what this game's files may hold, from its rulebook."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ...kernel.packs.catalog import Title
from ...kernel.packs.draft import Draft
from ...kernel.packs.provenance import source_of
from ...kernel.packs.rows import ELEVATIONS
from ...kernel.rules.traits import Records, Trait

_OPENING = """\
# Your copy of {scenario}

{title}. Edit these files until they match the game on your table.
In this folder:

    hexledger pack check pack.toml    lists every problem, and what is still a stand-in
    hexledger pack show pack.toml     draws the map, to compare with the printed one

Then give `pack.toml` to any command that takes a scenario, or to `audit --pack`.

A hex, a counter's printed values or a chart's cell reads `owner` once you change it. The rest
stays whose it was, and a ruling that uses a stand-in says so. If a hex or a counter was right
already, put `owner` in its `provenance` column. For a whole file, see the end of `pack.toml`.
`original.json` is how your changes are told from ours: keep it, and do not edit it.

Add and delete rows freely. A column headed `note` is yours. Spreadsheets turn 0340, 38.30 and 1/2
into numbers and dates, so format columns as text before you type.
"""


def guide(
    title: Title, scenario: str, draft: Draft, files: Mapping[str, str], charts: Mapping[str, str]
) -> str:
    opening = _OPENING.format(scenario=scenario, title=title.about.title)
    sections = (*_parts(draft, files), _charts(draft, charts), *_tables(draft))
    return "\n".join((opening, *filter(None, sections)))


def _parts(draft: Draft, files: Mapping[str, str]) -> Iterator[str]:
    book, hex = draft.rulebook, min(it.id for it in draft.hexes.values())
    countries = sorted({it.country for it in draft.hexes.values()} - {""})

    def section(part: str, rows: Iterable[tuple[str, str]], heading: str = "Column") -> str:
        source = f", {draft.provenance[part]}" if part in draft.provenance else ""
        file = files.get(part, "not in this scenario")
        return _section(f"{part.title()} ({file}{source})", (heading, "Values"), rows)

    map = {
        "hex": f"as printed, such as {hex}",
        "terrain": _words(book.terrains),
        "elevation": "a whole number from {} to {}".format(*ELEVATIONS),
        "features": f"any of {_words(book.features)}, with spaces between",
        "country": f"such as {_words(countries)}" if countries else "text",
        "name": "text",
    }
    yield section("map", map.items())
    hexsides = {"from, to": "two hexes that touch", "feature": _words(book.hexside_features)}
    yield section("hexsides", (hexsides | {"name": "text"}).items())
    pieces = {
        "id": "one word, which orders use",
        "side": _words(book.sides),
        "hex": _words(("a hex", *book.boxes)),
        "name": "text",
    }
    yield section("pieces", [*pieces.items(), *_traits(draft.traits_on("piece"))])
    markers = [it for it in draft.traits_on("hex", "hexside") if it.role == "status"]
    how = "A row gives `hex`, `marker`, and `side` or `value`; on a hexside, also `to`.\n"
    yield section("markers", _traits(markers), "Marker") + f"\n{how}" * bool(markers)
    if formations := _traits(draft.traits_on("formation")):
        yield section("formations", [("id", "text"), ("side", _words(book.sides)), *formations])


def _charts(draft: Draft, files: Mapping[str, str]) -> str:
    rows = (
        (
            name,
            files.get(name, "none yet"),
            source_of(draft.provenance, f"charts/{name}") if name in files else "",
            f"{shape.key}: {_words(shape.rows or ('any',))}",
            _words(shape.columns),
            shape.expected,
        )
        for name, shape in draft.rulebook.charts.items()
    )
    return _section("Charts", ("Chart", "File", "Provenance", "Rows", "Columns", "Cells"), rows)


def _tables(draft: Draft) -> Iterator[str]:
    book = draft.rulebook
    yield _section("[start] in pack.toml", ("Key", "Values"), _traits(draft.traits_on("game")))
    figures = ((name, str(it)) for name, it in book.scenario_rules.items())
    yield _section("[rules] in pack.toml", ("Key", "Default"), figures)
    options = ((name, _words(it)) for name, it in book.options.items())
    yield _section("[options] in pack.toml", ("Key", "Values, the default first"), options)


def _traits(traits: Iterable[Trait[Any]]) -> list[tuple[str, str]]:
    """What is printed comes first, and what the rules keep for themselves last."""
    roles = {
        "printed": "printed",
        "status": "",
        "secret": "secret",
        "bookkeeping": "kept by the rules",
    }
    rows = []
    for trait in sorted(traits, key=lambda it: list(roles).index(it.role)):
        default = trait.spec.default
        usual = "required" if trait.required else f"{default} if empty" if default else ""
        remarks = "; ".join(filter(None, (roles[trait.role], usual)))
        rows.append((trait.name, _values(trait) + f" ({remarks})" * bool(remarks)))
    return rows


def _values(trait: Trait[Any]) -> str:
    if isinstance(trait, Records):
        return f"such as `{trait.example}`"
    if trait.members:
        return _words(map(str, trait.members))
    if trait.type in (int, Fraction):
        return "{} from {} to {}".format(
            "a whole number" if trait.type is int else "a number", *trait.limits
        )
    return "yes or no" if trait.type is bool else "text"


def _words(words: Iterable[str]) -> str:
    return ", ".join(words)


def _section(heading: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    body = list(rows)
    table = (columns, ("---",) * len(columns), *body)
    lines = ("| " + " | ".join(it.replace("|", "\\|") for it in row) + " |\n" for row in table)
    return f"## {heading}\n\n{''.join(lines)}" if body else ""
