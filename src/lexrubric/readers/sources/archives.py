"""Zip archives, and the formats that are zips underneath."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import IO

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.files import READ_ERRORS
from lexrubric.readers import limits
from lexrubric.readers.origin import Columns, Member, Origin, Unparsed
from lexrubric.readers.sources.members import belongs_to_page, is_hidden, member
from lexrubric.readers.sources.sniffing import WORD_BODY

MEMBER_ERRORS = (*READ_ERRORS, zipfile.BadZipFile)
_ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError)
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
_FORMEX_PICTURES = (".tif", ".tiff", ".jpg", ".jpeg", ".png", ".gif", ".eps")
_FORMEX_LISTS = (".doc.xml", ".doc.fmx.xml", ".toc.xml", ".toc.fmx.xml")
_FORMEX_HEAD = 4096  # bytes that hold the root element and the name of the wrapper
_ENCRYPTED, _UTF8_NAMES = 1, 0x800  # bits of a member's flags
_MANIFEST = "META-INF/manifest.xml"
_SIGNED_CONTAINERS = (b"application/vnd.etsi.asic", b"application/vnd.bdoc")


def open_zip(stream: IO[bytes], origin: Origin, columns: Columns) -> Iterator[Member | Unparsed | Document | Failure]:
    try:
        with zipfile.ZipFile(stream) as archive:
            allowance = origin.allowance or limits.Allowance(stream.seek(0, os.SEEK_END))
            # zipfile never gives more of a member than its stated size, so that size can be trusted.
            allowance.spend(sum(info.file_size for info in archive.infolist()))
            if any(info.flag_bits & _ENCRYPTED for info in archive.infolist()):
                raise InputError("the archive has a password. Unpack it first.", code="encrypted")
            yield from _contents(archive, stream, replace(origin, allowance=allowance), columns)
    except _ZIP_ERRORS as error:
        raise InputError(
            f"a damaged or unusual zip file ({error}). Download it again, or unpack it first.", code="damaged"
        ) from error


def _contents(
    archive: zipfile.ZipFile, stream: IO[bytes], origin: Origin, columns: Columns
) -> Iterator[Member | Unparsed | Document | Failure]:
    names = set(archive.namelist())
    kind = _read(archive, "mimetype").removeprefix(_OPEN_DOCUMENT) if "mimetype" in names else b""
    if kind.startswith((b"text", b"spreadsheet")) and _has_password(archive, names):
        raise InputError("an OpenDocument file with a password. Open it and save a copy without one.", code="encrypted")
    if "[Content_Types].xml" in names and any(re.fullmatch(WORD_BODY, name) for name in names):
        yield Unparsed("docx", (_whole(stream),), origin)
    elif kind.startswith(b"text") and "content.xml" in names:
        yield Unparsed("odt", (_whole(stream),), origin)
    elif kind.startswith(b"application/epub"):
        yield Unparsed("epub", (_whole(stream),), origin)
    elif kind.startswith(b"spreadsheet") or {"xl/workbook.xml", "xl/workbook.bin"} & names:
        from lexrubric.readers.corpora.workbook import read_workbook

        _check_size(archive, sorted(names))
        yield from read_workbook(_whole(stream), origin, columns)
    elif "[Content_Types].xml" in names or ("content.xml" in names and kind):
        raise InputError(
            "a kind of office file that is not read. Save it as DOCX, XLSX or PDF.", code="unsupported-format"
        )
    else:
        yield from _members(archive, origin.unwrapped(), is_signed=kind.startswith(_SIGNED_CONTAINERS))


def _members(archive: zipfile.ZipFile, origin: Origin, is_signed: bool) -> Iterator[Member | Unparsed | Failure]:
    files = [info for info in archive.infolist() if not info.is_dir()]
    entries = {_name_of(info): info for info in files}
    if len(entries) < len(files):
        raise InputError("two files in the archive have one name. Unpack it first.", code="damaged")
    names = sorted(name for name in entries if _is_wanted(name, entries))
    if is_signed:
        names = [name for name in names if name != "mimetype" and not name.startswith("META-INF/")]
    acts = _formex_acts(archive, [name for name in names if name == entries[name].filename])
    if acts:
        in_acts = {name for parts in acts.values() for name in parts}
        names = [
            n for n in names if n in acts or not (n in in_acts or n.lower().endswith(_FORMEX_PICTURES + _FORMEX_LISTS))
        ]
    if not names:
        raise InputError("the archive holds no files. Check that it was saved whole.", code="empty")
    for name in names:
        if name in acts:
            yield Unparsed("xml", _read_all(archive, acts[name]), origin if len(names) == 1 else origin.member(name))
        elif found := member(name, entries, lambda name: _open(archive, entries[name]), origin.member(name)):
            yield found


def _is_wanted(name: str, entries: dict[str, zipfile.ZipInfo]) -> bool:
    steps = name.split("/")
    folders = accumulate(steps[:-1], "{}/{}".format)
    return not any(map(is_hidden, steps)) and not any(belongs_to_page(folder, entries) for folder in folders)


def _formex_acts(archive: zipfile.ZipFile, names: list[str]) -> dict[str, list[str]]:
    """The files of each Formex act, under the name of the first. An act and its annexes name the same wrapper."""
    by_wrapper: dict[tuple[str, bytes], list[str]] = {}
    for name in names:
        if name.lower().endswith(".xml") and not name.lower().endswith(_FORMEX_LISTS):
            try:
                with _open(archive, archive.getinfo(name)) as stream:
                    head = stream.read(_FORMEX_HEAD)
            except MEMBER_ERRORS:  # reported when the member itself is read
                continue
            if wrapper := re.search(rb'<DOCUMENT\.REF[^>]* FILE="([^"]+)"', head):
                parts = by_wrapper.setdefault((name.rpartition("/")[0], wrapper[1]), [])
                is_act = (
                    re.search(rb"<(?:CONS\.)?ACT[\s>]", head)
                    and parts
                    and b"<ACT" not in _read(archive, parts[0])[:_FORMEX_HEAD]
                )
                parts.insert(0 if is_act else len(parts), name)
    return {parts[0]: parts for parts in by_wrapper.values()}


def _open(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(info)
    except _ZIP_ERRORS as error:
        raise OSError(str(error)) from error


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without setting the flag that says so."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _has_password(archive: zipfile.ZipFile, names: set[str]) -> bool:
    return _MANIFEST in names and b"encryption-data" in _read(archive, _MANIFEST)


def _whole(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return limits.read_whole(stream)


def _check_size(archive: zipfile.ZipFile, names: list[str]) -> None:
    if sum(archive.getinfo(name).file_size for name in names) > limits.FILE_BYTES:
        raise limits.too_large("unpacks to more")


def _read_all(archive: zipfile.ZipFile, names: list[str]) -> tuple[bytes, ...]:
    _check_size(archive, names)
    return tuple(_read(archive, name) for name in names)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return limits.read_whole(stream)
