"""VASSAL's lists. A separator gains one backslash for each list of its own kind that holds it.

Splitting one level at a time would copy the text once for each level. So commands and chains are
split at every separator, and the backslashes before each tell its depth.
"""

import math
import re
from collections.abc import Iterable, Iterator

from . import limits

ESC = "\x1b"
_QUOTE = "'"


def split(text: str, separator: str) -> list[str]:
    r"""The fields of one list.

    >>> split(r"a\/b//'\c'", "/")
    ['a/b', '', '\\c']
    """
    escaped = "\\" + separator
    if escaped in text:  # No command holds an ESC, so it is free to stand in.
        fields = [it.replace(ESC, separator) for it in text.replace(escaped, ESC).split(separator)]
    else:
        fields = text.split(separator)
    return list(map(_unquoted, fields)) if _QUOTE in text else fields


def chain(text: str) -> list[str]:
    r"""The entries of a piece's type or state, outermost first, whether nested or flat.

    >>> chain("a\tb\\\tc"), chain("a\tb\tc")
    (['a', 'b', 'c'], ['a', 'b', 'c'])
    """
    limits.check(text.count("\t"), 10 * limits.TRAITS, "tabs in one piece")
    *parts, last = text.split("\t")
    bare = [part.rstrip("\\") for part in parts]
    depths = [len(part) - len(it) for part, it in zip(parts, bare, strict=True)]
    # A tab that is deeper than a later one lies inside an entry.
    ends, shallowest = [False] * len(parts), math.inf
    for at in reversed(range(len(parts))):
        if depths[at] <= shallowest:
            ends[at], shallowest = True, depths[at]
    entries: list[str] = []
    pending: list[str] = []
    allowed = 0
    for part, depth, is_end in zip(bare, depths, ends, strict=True):
        pending.append(part)
        if is_end and depth <= allowed:
            entry = "\t".join(pending)
            if 0 < depth == allowed and entry.startswith(_QUOTE) and last.endswith(_QUOTE):
                entry, last = entry[1:], last[:-1]  # The quotes were round all the rest.
            entries.append(_unquoted(entry))
            pending, allowed = [], depth + 1
    entries.append(_unquoted("\t".join([*pending, last])))
    limits.check(len(entries), limits.TRAITS, "traits on one piece")
    return entries


def measure(chunks: Iterable[bytes]) -> None:
    """Check the size of a text. This is far quicker than reading it, so limits refuse early."""
    commands, length = 1, 0
    for chunk in chunks:
        commands += chunk.count(b"\x1b")
        last = chunk.rfind(b"\x1b")
        length = length + len(chunk) if last < 0 else len(chunk) - last
        limits.check(commands, limits.COMMANDS, "commands")
        limits.check(length / limits.MB, limits.COMMAND_MB, "MB in one command")


def leaves(chunks: Iterable[bytes]) -> Iterator[tuple[str, bool]]:
    """Each command, and whether it is the first of a top-level token."""
    is_first = True
    quoted: list[int] = []  # The depth of each list that is in quotes.
    for raw in _between_escapes(chunks):
        bare = raw.rstrip(b"\\")
        depth = len(raw) - len(bare)
        limits.check(depth, limits.NESTING, "levels of nesting")
        text = _decoded(bare)
        while quoted and depth <= quoted[-1]:
            quoted.pop()
            text = text.removesuffix(_QUOTE)
        if depth > 1 and text and not text.strip(_QUOTE):
            # A list is quoted when it opens with an empty command that is two levels down.
            quoted += [depth - 2] * min(len(text), depth)
            text = ""
        yield _unquoted(text), is_first
        is_first = depth == 0


def field(fields: list[str], index: int) -> str:
    """Older files stop short of the later fields."""
    return fields[index] if index < len(fields) else ""


def whole(text: str) -> int | None:
    return int(text) if re.fullmatch("-?[0-9]{1,10}", text) else None


def decimal(text: str, default: float) -> float:
    try:
        value = float(text)
    except ValueError:
        return default
    return value if abs(value) < 1 << 31 else default


def _between_escapes(chunks: Iterable[bytes]) -> Iterator[bytes]:
    pending: list[bytes] = []
    for chunk in chunks:
        *ended, rest = chunk.split(b"\x1b")
        if ended:
            ended[0], pending = b"".join([*pending, ended[0]]), []
            yield from ended
        pending.append(rest)
    yield b"".join(pending)


def _decoded(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:  # The earliest versions wrote in the machine's own encoding.
        return data.decode("cp1252", "replace")


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == _QUOTE == text[-1] else text
