"""Zip archives, and the formats that are zips underneath."""

import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import IO

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.files import READ_ERRORS
from lexrubric.readers import limits
from lexrubric.readers.origin import Columns, Member, Origin, Unparsed
from lexrubric.readers.sources.members import belongs_to_page, is_hidden, member

MEMBER_ERRORS = (*READ_ERRORS, zipfile.BadZipFile)
_ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError)
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
_FORMEX_PICTURES = (".tif", ".tiff", ".jpg", ".jpeg", ".png", ".gif", ".eps")
_FORMEX_LISTS = (".doc.xml", ".doc.fmx.xml", ".toc.xml", ".toc.fmx.xml")
_FORMEX_HEAD = 4096  # bytes that hold the root element and the name of the wrapper
_ENCRYPTED = 1  # a bit of a member's flags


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
    if "[Content_Types].xml" in names and (body := _matching(names, r"word/document\d?\.xml")):
        parts = body[:1] + _matching(names, r"word/footnotes\.xml") + _matching(names, r"word/endnotes\.xml")
        yield Unparsed("docx", _read_all(archive, parts), origin)
    elif kind.startswith(b"text") and "content.xml" in names:
        yield Unparsed("odt", _read_all(archive, ["content.xml"]), origin)
    elif "xl/workbook.xml" in names:
        from lexrubric.readers.corpora.workbook import check_extent, read_workbook

        _check_size(archive, sorted(names))
        for name in names:  # a sheet may have any name
            check_extent(_read(archive, name))
        stream.seek(0)
        yield from read_workbook(limits.read_whole(stream), origin, columns)
    elif "[Content_Types].xml" in names or ("content.xml" in names and kind):
        raise InputError(
            "a kind of office file that is not read. Save it as DOCX, XLSX or PDF.", code="unsupported-format"
        )
    else:
        yield from _members(archive, origin.unwrapped())


def _members(archive: zipfile.ZipFile, origin: Origin) -> Iterator[Member | Unparsed | Failure]:
    files = [info for info in archive.infolist() if not info.is_dir()]
    entries = {info.filename.replace("\\", "/"): info for info in files}
    if len(entries) < len(files):
        raise InputError("two files in the archive have one name. Unpack it first.", code="damaged")
    names = sorted(name for name in entries if _is_wanted(name, entries))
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


def _matching(names: set[str], pattern: str) -> list[str]:
    return sorted(name for name in names if re.fullmatch(pattern, name))


def _check_size(archive: zipfile.ZipFile, names: list[str]) -> None:
    if sum(archive.getinfo(name).file_size for name in names) > limits.FILE_BYTES:
        raise limits.too_large("unpacks to more")


def _read_all(archive: zipfile.ZipFile, names: list[str]) -> tuple[bytes, ...]:
    _check_size(archive, names)
    return tuple(_read(archive, name) for name in names)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return limits.read_whole(stream)
