"""Writing VASSAL files, one level of escaping at a time as VASSAL itself does."""

import lzma
import struct
import zipfile
import zlib
from pathlib import Path
from xml.sax.saxutils import quoteattr

from support.cli import board, run

ESC = "\x1b"
MAP = "Main Map"
PASSWORD = "hunter2-Swordfish"


def join(separator, *fields):
    def written(text):
        is_quoted = text.startswith("\\") or (len(text) > 1 and text[0] == "'" == text[-1])
        escaped = text.replace(separator, "\\" + separator)
        return f"'{escaped}'" if is_quoted else escaped

    return separator.join(written(str(field)) for field in fields)


def nest(entries):
    return entries[0] if len(entries) == 1 else join("\t", entries[0], nest(entries[1:]))


def state(x, y, *states, map=MAP):
    return nest([*states, join(";", map, x, y, 7)])


def piece(id, name, x, y, *traits, map=MAP, image=""):
    """Each trait is a type and a state."""
    type = nest([*(it for it, _ in traits), join(";", "piece", "", "", image, name)])
    return join("/", "+", id, type, state(x, y, *(it for _, it in traits), map=map))


def layer(name, level=1, images="front.png,back.png", names=",+ (reduced)"):
    return (
        f"emb2;;2;;Flip;2;;;2;;;;1;false;0;0;{images};{names};true;{name};;;false;;1;1;true",
        level,
    )


def mask(owner="null"):
    return "obs;70,130;back.png;Mask;I;?;player:", join(";", owner, "")


def stack(id, x, y, *members):
    return join("/", "+", id, "stack", join(";", MAP, x, y, *members, "@@0"))


def deck(id, name, x, y, *members):
    type = f"deck;true;0,0,0;50;50;Always;Always;false;true;false;;;;{name}"
    return join("/", "+", id, type, join(";", MAP, x, y, "true", ",".join(map(str, members))))


def change(id, *states):
    return join("/", "D", id, *states)


def move(id, old, new, under="null", password=PASSWORD):
    return join("/", "M", id, MAP, *new, under, MAP, *old, "null", password)


def roll(values, player="Ann", name="2d6"):
    return f"CHAT*** {name} = {values} *** &lt;{player}&gt;"


def undone(chat):
    return chat.replace("CHAT", "CHAT* UNDO: ", 1)


def marked_undo(*commands):
    return ["UNDO\ttrue", *commands, "UNDO\tfalse"]


def text_of(snapshot=(), steps=()):
    """A step is a command or a list of them."""
    lists = ([step] if isinstance(step, str) else step for step in steps)
    logged = (join(ESC, *(f"LOG\t{it}" for it in step)) for step in lists)
    pieces = join(ESC, "", join(ESC, "", *snapshot))
    return join(ESC, "begin_save", pieces, "end_save", *logged).encode()


def xor(data):
    return b"!VCSK5a" + data.translate(bytes(it ^ 0x5A for it in range(256))).hex().encode()


ENVELOPES = {"xor": xor, "xz": lambda data: lzma.compress(data, preset=0), "plain": bytes}


def archive(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as file:
        for member, data in members.items():
            file.writestr(member, data)
    return Path(name)


def vlog(snapshot=(), steps=(), name="game.vlog", envelope="xor", module="Test"):
    return archive(
        name,
        {
            "savedGame": ENVELOPES[envelope](text_of(snapshot, steps)),
            "savedata": "<data><version>1</version><VassalVersion>3.7.9</VassalVersion></data>",
            "moduledata": f"<data><version>1</version><name>{module}</name></data>",
        },
    )


def png(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes((1 + (width + 7) // 8) * height))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, pixels, b"IEND")))


def tag(kind, /, *children, **attributes):
    written = " ".join(f"{key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<VASSAL.build.{kind} {written}>{''.join(children)}</VASSAL.build.{kind}>"


def hex_grid(sideways="false", **numbering):
    """Columns are 60 apart and hexes 70, and the first hex is centred on (30, 35)."""
    numbers = tag("HexGridNumbering", **{"stagger": "false", **numbering})
    return tag("HexGrid", numbers, x0=30, y0=35, dx=60.0, dy=70.0, sideways=sideways)


def centre(column, row):
    """Of a hex of that grid, as it is numbered by default."""
    return 60 * column - 30, 70 * row - 35 * (column % 2)


def vmod(*boards, more="", images=None, **map):
    boards = boards or [tag("Board", hex_grid(), name="Board", width=4000, height=4000)]
    window = tag("Map", tag("BoardPicker", *boards), mapName=MAP, **map)
    pictures = {f"images/{name}": data for name, data in (images or {}).items()}
    build = tag("GameModule", window, more, name="Test")
    return archive("test.vmod", {"buildFile.xml": build, **pictures})


def imported(snapshot=(), steps=(), *options):
    run("import", vlog(snapshot, steps), "-o", "game.hxl", "--force", *options)
    return Path("game.hxl")


def pieces(log, *options):
    """By id: each piece's traits, with its name, side and place."""
    return {it["id"]: it | it["traits"] for it in board(log, *options)["pieces"]}
