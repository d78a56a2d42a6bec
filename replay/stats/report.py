"""The statistics as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from ..page.plain import document, element, table
from .plots import plot
from .summary import Section, Summary


def report(summary: Summary, sections: Iterable[Section]) -> str:
    title = f"Statistics of {summary.games:,} game{'s' * (summary.games != 1)}"
    return document(title, (line for it in sections for line in _section(it, summary)))


def _section(section: Section, summary: Summary) -> Iterator[str]:
    yield element("h2", section.title)
    if section.rows:
        image = b64encode(plot(section.topic, summary)).decode()
        yield f'<img alt="The table below, as a plot" src="data:image/svg+xml;base64,{image}">'
        yield table(section.headings, section.rows)
    else:
        yield element("p", "None.")
    yield from (element("p", note) for note in section.notes)
