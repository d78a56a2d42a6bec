"""The bytes of a ledger. docs/formats.md is the specification.

    header  magic, format version, crc32 of both
    batch   length, crc32 of the length, msgpack body, sha256(previous hash + body)

The length has its own checksum so that a flipped bit in it cannot pass for a torn tail, which
recovery would cut off together with good history.
"""

from hashlib import sha256
from struct import Struct
from zlib import crc32

from .errors import Damage, NotALog

# As in PNG, the high bit and line endings expose a file that was sent as text.
MAGIC = b"\x89HXL\r\n\x1a\n"
VERSION = 1
PREFIX = Struct("<II")
HASH_SIZE = 32
MAX_BODY = 1 << 28

_HEADER = Struct("<8sHI")
HEADER_SIZE = _HEADER.size


def header(version: int = VERSION) -> bytes:
    return _HEADER.pack(MAGIC, version, crc32(MAGIC + version.to_bytes(2, "little")))


FIRST_HASH = sha256(header()).digest()


def check_header(found: bytes, name: str) -> None:
    """Pass this format's header, or the start of one; say what anything else is."""
    expected = header()
    if expected.startswith(found):
        return
    if len(found) == HEADER_SIZE:
        version = _HEADER.unpack(found)[1]
        if version > VERSION and found == header(version):
            raise NotALog(
                f"{name} is in format {version}, and this hexledger reads up to {VERSION}: "
                "install a newer one"
            )
        wrong = [place for place in range(HEADER_SIZE) if found[place] != expected[place]]
        if len(wrong) == 1 or found.startswith(MAGIC):
            raise Damage(f"{name} is damaged in its header, at byte {wrong[0]}")
    raise NotALog(f"{name} is not a hexledger log; `import` reads transcripts and VASSAL files")


def frame(body: bytes, previous: bytes) -> bytes:
    """A whole batch. Its last bytes are the new head."""
    prefix = PREFIX.pack(len(body), crc32(len(body).to_bytes(4, "little")))
    return b"".join((prefix, body, sha256(previous + body).digest()))
