"""From bytes to text, in one Unicode form."""

import codecs
import io
import unicodedata
from collections.abc import Iterator
from typing import IO

from lexrubric.errors import InputError
from lexrubric.readers import limits

_WIDE = ("utf-16", "utf-32")
_ACCENTS_A_STRAY = 5


def encoding_of(data: bytes) -> str | None:
    """The encoding of a file or of its start, or None if it is not text."""
    import chardet

    name = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)["encoding"]
    # ASCII goes by the name of a superset. What starts as ASCII most often goes on as UTF-8.
    if name == "utf-8-sig" or (name == "cp1252" and data.isascii()):
        return "utf-8"
    if name and not name.startswith("utf"):
        _refuse_mixture(data)
    return name


def _refuse_mixture(data: bytes) -> None:
    """Read as a code page, UTF-8 with a few bytes from elsewhere would have two wrong letters for each accent."""
    text = data.decode(errors="replace")
    if len(data) - len(text) > _ACCENTS_A_STRAY * text.count("\ufffd") > 0:
        before = text[: text.index("\ufffd")][-30:].strip()
        raise InputError(f"mixes UTF-8 with another encoding, after {before!r}. Mend that, and save it as UTF-8.")


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data) or "utf-8", "replace").removeprefix("\ufeff")


def as_utf8(data: bytes) -> bytes:
    encoding = encoding_of(data) or "utf-8"
    return (data if encoding == "utf-8" else data.decode(encoding, "replace").encode()).removeprefix(codecs.BOM_UTF8)


def text_lines(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """The lines of a corpus of any length, whose start is in `encoding`. Each ends in a line feed alone."""
    # A file that starts as ASCII may still be in a code page, so single-byte text is decoded a block at a time.
    wide = encoding.startswith(_WIDE)
    text = io.TextIOWrapper(stream, encoding if wide else "latin-1", errors="replace")
    while block := text.read(1 << 20):
        rest = text.readline(limits.FILE_BYTES)
        if len(rest) == limits.FILE_BYTES:
            raise limits.too_large("has a line longer")
        block += rest
        yield from io.StringIO(block.removeprefix("\ufeff") if wide else decode(block.encode("latin-1")))


def composed(text: str) -> str:
    """The text with its accents in normal form C."""
    if text.isascii():
        return text
    # Combining accents start with one of these two bytes; looking for them is far quicker than normalising.
    data = text.encode(errors="replace")
    return unicodedata.normalize("NFC", text) if b"\xcc" in data or b"\xcd" in data else text
