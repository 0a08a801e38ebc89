"""Opening one file of any format: corpora give their documents, and a single document gives its bytes."""

import io
import os
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import IO, Any

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.files import READ_ERRORS
from lexrubric.readers import limits
from lexrubric.readers.decoding import WIDE, decode, encoding_of, text_lines
from lexrubric.readers.origin import Columns, Member, Origin, Unparsed
from lexrubric.readers.sources import sniffing
from lexrubric.readers.sources.members import unreadable

Found = Document | Failure | Unparsed


def unpack(member: Member, columns: Columns, damage: tuple[type[Exception], ...] = READ_ERRORS) -> Iterator[Found]:
    """What is in a file. If it breaks off with an error in `damage`, the documents before the break are kept."""
    try:
        with member.open() as stream:
            yield from _contents(stream, member.origin, columns)
    except InputError as error:
        yield member.origin.failure(error)
    except damage as error:
        yield member.origin.failure(unreadable(error))


def _contents(stream: IO[bytes], origin: Origin, columns: Columns) -> Iterator[Found]:
    head = _head(stream)
    format = sniffing.binary_format(head)
    if format is None:
        yield from _characters(head, stream, origin, columns)
    elif format in ("gzip", "lzma", "bz2"):
        yield from _contents(import_module(format).open(_rejoined(head, stream)), origin.unwrapped(), columns)
    elif format == "zip":
        from lexrubric.readers.sources.archives import MEMBER_ERRORS, open_zip

        seekable = stream if _size_on_disk(stream) else io.BytesIO(_whole(head, stream))
        for item in open_zip(seekable, origin, columns):
            yield from unpack(item, columns, MEMBER_ERRORS) if isinstance(item, Member) else [item]
    elif format == "p7m":
        from lexrubric.readers.sources.envelope import signed_content

        yield from _contents(io.BytesIO(signed_content(_whole(head, stream))), origin.unwrapped(), columns)
    elif format == "ole":
        raise _old_office(_whole(head, stream))
    else:
        yield Unparsed(format, (_whole(head, stream),), origin)


def _characters(head: bytes, rest: IO[bytes], origin: Origin, columns: Columns) -> Iterable[Found]:
    """The records of a corpus, or the one document in markup or plain text."""
    if (format := sniffing.plain_format(head)) in ("html", "xml"):
        return [Unparsed(format, (_whole(head, rest),), origin)]
    encoding = "utf-8" if format == "json" else encoding_of(head)
    start = head.decode(encoding, "replace").removeprefix("\ufeff")
    format = sniffing.text_format(start, origin.id)
    if format == "json":
        from lexrubric.readers.corpora.jsonl import read_json

        return read_json(
            _rejoined(head, rest), start, encoding if encoding.startswith(WIDE) else "utf-8", origin, columns
        )
    if format == "text":
        from lexrubric.readers.corpora.delimited import read_delimited, separator_of

        if separator := separator_of(start, origin.id, columns):
            return read_delimited(text_lines(_rejoined(head, rest), encoding), separator, origin, columns)
        if not sniffing.is_html_fragment(start):
            text = start if len(head) < sniffing.HEAD_BYTES else decode(_whole(head, rest))
            return [Unparsed("text", (text.encode(),), origin)]
        format = "html"
    return [Unparsed(format, (_whole(head, rest),), origin)]


def _old_office(data: bytes) -> InputError:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    if has_stream("EncryptedPackage"):
        return InputError("an office file with a password. Open it and save a copy without one.")
    is_excel = has_stream("Workbook") and not has_stream("WordDocument")
    program, old, new = ("Excel", "xls", "xlsx") if is_excel else ("Word", "doc", "docx")
    return InputError(
        f"an old binary {program} file (.{old}). Save it as {new.upper()} in {program}, "
        f"or convert it: soffice --convert-to {new} FILE"
    )


def _head(stream: Any) -> bytes:
    """If a compressed file is cut off this early, its first records still count: the next read fails again."""
    head = b""
    try:
        while len(head) < sniffing.HEAD_BYTES and (block := stream.read1(sniffing.HEAD_BYTES - len(head))):
            head += block
    except EOFError:
        if not head:
            raise
    return head


def _whole(head: bytes, rest: IO[bytes]) -> bytes:
    if _size_on_disk(rest) > limits.FILE_BYTES:
        raise limits.too_large()
    return limits.read_whole(rest, head)


def _rejoined(head: bytes, rest: IO[bytes]) -> IO[bytes]:
    # Large reads give up the interpreter's lock seldom, which counts when other threads are busy with it.
    return io.BufferedReader(_Rejoined(head, rest), 1 << 20)


def _size_on_disk(stream: IO[bytes]) -> int:
    """0 for a pipe, and for anything unpacked as it is read."""
    on_disk = isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable()
    return os.fstat(stream.fileno()).st_size if on_disk else 0


class _Rejoined(io.RawIOBase):
    """A stream with the head that was taken from it put back. Pipes cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
