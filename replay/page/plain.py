"""A plain page of tables and pictures, to read or to print. The two reports are written as one."""

import re
from collections.abc import Iterable, Sequence

from .svg import escaped

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem;
  color: #1c2833; background: white; overflow-wrap: anywhere }
h2 { margin: 2rem 0 .5rem }
img { display: block; max-width: 100% }
small { color: #566573 }
.table { overflow-x: auto; margin: .75rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem 1rem .15rem 0; border-bottom: 1px solid #dfe5ea; text-align: left;
  vertical-align: top; overflow-wrap: normal }
th:last-child, td:last-child { padding-right: 0 }
.figure { text-align: right }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; border-top: 2px solid #1c2833;
  margin-top: 1rem; break-inside: avoid }
section > * { flex: 1 1 20rem; min-width: 0 }
section > h3 { flex-basis: 100% }
section > svg { height: auto; align-self: start; max-width: 30rem; margin-bottom: 1rem }
section p:first-child { margin-top: 0 }
section table { width: 100% }
section td:last-child, section th:last-child { text-align: right }
.verdicts th { white-space: nowrap }
.verdicts td { overflow-wrap: anywhere }
.good { color: #17663a } .bad { color: #b3261e } .open { color: #7a5b00 }
</style>"""
_FIGURE = re.compile(r"[-+]?[0-9][0-9,./]*%?")


def document(title: str, body: Iterable[str]) -> str:
    """`body` is markup. The other functions here take text, and escape it."""
    heading = f"<title>{escaped(title)}</title><h1>{escaped(title)}</h1>"
    return "\n".join((_HEAD, heading, *body, "</html>\n"))


def element(name: str, text: str) -> str:
    return f"<{name}>{escaped(text)}</{name}>"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A column of figures is set to the right, unless it is the first, as rule numbers are."""
    looks = [
        ' class="figure"' * (at > 0 and all(_FIGURE.fullmatch(row[at]) for row in rows))
        for at in range(len(headings))
    ]

    def line(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(looks, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{look}>{escaped(it)}</{tag}>' for look, it in pairs)}</tr>"

    lines = line("th", headings), *(line("td", row) for row in rows)
    return f'<div class="table"><table>{"".join(lines)}</table></div>'
