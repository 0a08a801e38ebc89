"""Opening one file of any format: corpora give their documents, and a single document gives its bytes."""

import io
import os
import re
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
from lexrubric.readers.sources.read_ahead import ReadAhead

Found = Document | Failure | Unparsed

_READ_AHEAD_BYTES = 500_000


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
        unpacked = import_module(format).open(_rejoined(head, stream))
        # Not a pipe, on which a read may wait for ever; nor where other threads do the parsing anyway.
        reads_ahead = _size_on_disk(stream) > _READ_AHEAD_BYTES and not origin.half_read
        with io.BufferedReader(ReadAhead(unpacked)) if reads_ahead else unpacked as inner:
            yield from _contents(inner, origin.unwrapped(), columns)
    elif format == "zip":
        from lexrubric.readers.sources.archives import MEMBER_ERRORS, open_zip

        for item in open_zip(_seekable(head, stream), origin, columns):
            yield from unpack(item, columns, MEMBER_ERRORS) if isinstance(item, Member) else [item]
    elif format == "p7m":
        from lexrubric.readers.sources.envelope import signed_content

        yield from _contents(io.BytesIO(signed_content(_whole(head, stream))), origin.unwrapped(), columns)
    elif format == "parquet":
        from lexrubric.readers.corpora.parquet import read_parquet

        yield from read_parquet(_seekable(head, stream), origin, columns)
    elif format == "ole":
        yield from _old_office(_whole(head, stream), origin, columns)
    else:
        yield Unparsed(format, (_whole(head, stream),), origin)


def _characters(head: bytes, rest: IO[bytes], origin: Origin, columns: Columns) -> Iterable[Found]:
    """The records of a corpus, the parts of an e-mail, or the one document in markup or plain text."""
    encoding, start = "utf-8", None
    if (format := sniffing.plain_format(head)) in (None, "json"):
        encoding = encoding if format else encoding_of(head)
        start = head.decode(encoding, "replace").removeprefix("\ufeff")
        format = sniffing.text_format(start, origin.id)
    if format == "json":
        from lexrubric.readers.corpora.jsonl import read_json

        encoding = encoding if encoding.startswith(WIDE) else "utf-8"  # a line in another is decoded by itself
        return read_json(_rejoined(head, rest), start or "", encoding, origin, columns)
    if format == "text" and start is not None:
        from lexrubric.readers.corpora.delimited import read_delimited, separator_of

        if separator := separator_of(start, origin.id, columns):
            return read_delimited(text_lines(_rejoined(head, rest), encoding), separator, origin, columns)
        if not sniffing.is_html_fragment(start):
            text = start if len(head) < sniffing.HEAD_BYTES else decode(_whole(head, rest))
            return [Unparsed("text", (text.encode(),), origin)]
        format = "html"
    data = _whole(head, rest)
    if format not in ("html", "xml") and encoding.startswith(WIDE):
        data = decode(data).encode("utf-8-sig")  # saved again by an editor; these formats are defined on single bytes
    if format in ("html", "xml", "mhtml") and (records := _records_in_markup(format, data, origin, columns)):
        return records
    if format == "mail":
        from lexrubric.readers.sources.mail import open_mail

        return (found for member in open_mail(data, origin) for found in unpack(member, columns))
    return [Unparsed(format or "html", (data,), origin)]


def _records_in_markup(format: str, data: bytes, origin: Origin, columns: Columns) -> Iterable[Found] | None:
    from lexrubric.readers.corpora.markup import is_spreadsheet, read_markup_tables
    from lexrubric.readers.corpora.xml_records import read_xml_records

    if format == "xml" and (records := read_xml_records(data, origin, columns)):
        return records
    if not is_spreadsheet(data, origin.id):
        return None
    if format == "mhtml":
        from lexrubric.readers.formats.html.reader import parts_of_mhtml

        data = b"".join(page for page in parts_of_mhtml(data, "text/html") if b"<frameset" not in page)
        data = re.sub(rb"(?i)</(?:body|html)>", b"", data)  # each sheet is a page of its own
    return read_markup_tables(data, origin, columns)


def _old_office(data: bytes, origin: Origin, columns: Columns) -> Iterable[Found]:
    format = sniffing.old_office_format(data)
    if format == "xls":
        from lexrubric.readers.corpora.workbook import read_workbook

        return read_workbook(data, origin, columns)
    return [Unparsed(format, (data,), origin)]


def _seekable(head: bytes, rest: IO[bytes]) -> IO[bytes]:
    return rest if _size_on_disk(rest) else io.BytesIO(_whole(head, rest))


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
