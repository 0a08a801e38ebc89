"""From bytes to text."""

import io
from collections.abc import Iterator
from typing import IO

from lexrubric.errors import InputError
from lexrubric.readers import limits

WIDE = ("utf-16", "utf-32")
_BLOCK_CHARACTERS = 1 << 20
_ACCENTS_A_STRAY = 5  # text in a code page is hardly ever valid UTF-8 this many times as often as it is not


def encoding_of(data: bytes) -> str:
    """The encoding that chardet finds in all of `data`. Raises InputError where that would not give its text."""
    import chardet

    name = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)["encoding"]
    if name is None:
        raise InputError(
            "not a document in a format that is read. Save it as PDF, DOCX, HTML or text.", code="unsupported-format"
        )
    if not name.startswith("utf"):
        _refuse_mixture(data)
    return name


def _refuse_mixture(data: bytes) -> None:
    """No one encoding reads UTF-8 that holds a few bytes from elsewhere: a code page would garble every accent."""
    text = data.decode(errors="replace")
    if len(data) - len(text) > _ACCENTS_A_STRAY * text.count("\ufffd") > 0:
        before = text[: text.index("\ufffd")][-30:].strip()
        raise InputError(
            f"mixes UTF-8 with another encoding, after {before!r}. Mend that, and save it as UTF-8.",
            code="mixed-encodings",
        )


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def as_utf8(data: bytes) -> bytes:
    text = data.decode(encoding := encoding_of(data), "replace")
    return data if encoding == "utf-8" and "\ufffd" not in text else text.encode()


def text_lines(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """The lines of a corpus of any length, whose start is in `encoding`. Each ends in a line feed alone."""
    # A start in ASCII says nothing about the rest, so each block of lines is decoded by itself.
    wide = encoding.startswith(WIDE)
    text = io.TextIOWrapper(stream, encoding if wide else "latin-1", errors="replace")
    while block := text.read(_BLOCK_CHARACTERS):
        rest = text.readline(limits.FILE_BYTES)
        if len(rest) == limits.FILE_BYTES:
            raise limits.too_large("has a line longer")
        block += rest
        yield from io.StringIO(block.removeprefix("\ufeff") if wide else decode(block.encode("latin-1")))
