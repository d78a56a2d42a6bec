"""The statistics as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape

from .plots import plot
from .summary import Section, Summary

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>hexledger statistics</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
  color: #1c2833; background: white }
img { max-width: 100% }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem 1rem .2rem 0; border-bottom: 1px solid #dfe5ea; text-align: left }
</style>"""


def report(summary: Summary, sections: Iterable[Section]) -> str:
    title = f"<h1>Statistics of {summary.games:,} game{'s' * (summary.games != 1)}</h1>"
    body = (line for it in sections for line in _section(it, summary))
    return "\n".join((_HEAD, title, *body, "</html>\n"))


def _section(section: Section, summary: Summary) -> Iterator[str]:
    yield f"<h2>{section.title}</h2>"
    if section.rows:
        image = b64encode(plot(section.topic, summary)).decode()
        yield f'<img alt="The table below, as a plot" src="data:image/svg+xml;base64,{image}">'
        yield f"<table>{_row('th', section.headings)}"
        yield from (_row("td", row) for row in section.rows)
        yield "</table>"
    else:
        yield "<p>None.</p>"
    yield from (f"<p>{escape(note)}</p>" for note in section.notes)


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(it)}</{tag}>' for it in cells)}</tr>"
