"""Which files of a folder or archive are documents, and which only accompany one."""

import os
import re
import stat
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from lexrubric.document import Failure
from lexrubric.errors import InputError
from lexrubric.files import READ_ERRORS
from lexrubric.readers.decoding import decode
from lexrubric.readers.origin import Member, Origin

PARTIAL_SUFFIX = ".lexrubric-partial"  # of the folder that holds a batch's work until its output is whole
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_SUBJECT_SUFFIXES = (".tsv", ".key")
_SUBJECT_BYTES = 1_000_000  # more than any list of subjects; a table of the same name may be far longer


def is_hidden(name: str) -> bool:
    """Left by a system or an open editor rather than put there by a person."""
    if name.startswith((".", "~$")):
        return name not in (".", "..")
    return name.lower() in _SYSTEM_FILES or name.endswith(PARTIAL_SUFFIX)


def belongs_to_page(folder: str, beside: Collection[str]) -> bool:
    """A browser saves a page's scripts and pictures in `NAME_files`, with the last word in its own language."""
    page = re.fullmatch("(.+)[_-](?:files?|fichiers|Dateien|bestanden|archivos|ficheiros|arquivos|pliki)", folder)
    return page is not None and (f"{page[1]}.html" in beside or f"{page[1]}.htm" in beside)


def member(
    name: str, beside: Collection[str], open: Callable[[str], IO[bytes]], origin: Origin
) -> Member | Failure | None:
    """The member `name`, or None for a subject file: in Annif's folders, NAME.tsv or NAME.key labels NAME.txt."""
    stem, suffix = name[:-4], name[-4:]
    if suffix in _SUBJECT_SUFFIXES and f"{stem}.txt" in beside:
        with suppress(InputError, *READ_ERRORS):
            if _subjects(open, name) is not None:
                return None
    elif suffix == ".txt" and (found := [stem + other for other in _SUBJECT_SUFFIXES if stem + other in beside]):
        try:
            origin = replace(origin, labels=_subjects(open, found[0]) or ())
        except (InputError, *READ_ERRORS) as error:
            return origin.failure(InputError(f"its subject file cannot be read: {error}", code="unreadable"))
    return Member(origin, partial(open, name))


def _subjects(open: Callable[[str], IO[bytes]], name: str) -> tuple[str, ...] | None:
    """A line holds a URI, with or without a tab and a label, or a label alone. None if this is a table instead."""
    with open(name) as stream:
        data = stream.read(_SUBJECT_BYTES)
    rows = [line.strip().split("\t") for line in decode(data).splitlines() if line.strip()]
    if any(len(row) > 1 and not re.match(r"<|https?:|urn:|\d+$|c_", row[0]) for row in rows):
        return None
    return tuple(row[0].strip() for row in rows)


def walk(root: Path, origin: Origin) -> Iterator[Member | Failure]:
    """The files below `root` in name order. Only the names of one folder and its parents are held at a time."""
    own_output = None
    with suppress(OSError, ValueError, AttributeError):
        own_output = os.fstat(sys.stdout.fileno())  # `lexrubric read . > all.jsonl` must not read what it writes

    def open_file(name: str) -> IO[bytes]:
        return (root / name).open("rb")

    def below(folder: str, parents: frozenset[Path]) -> Iterator[Member | Failure]:
        if (real := (root / folder).resolve()) in parents:
            return
        names = {folder + name for name in os.listdir(real) if not is_hidden(name)}  # noqa: PTH208
        for name in sorted(names):
            path = root / name
            found = origin.member(name, str(path))
            try:
                status = path.stat()
                if stat.S_ISDIR(status.st_mode):
                    if not belongs_to_page(name, names):
                        yield from below(f"{name}/", parents | {real})
                elif not stat.S_ISREG(status.st_mode):
                    yield found.failure(
                        InputError("not an ordinary file. Move it out of the folder.", code="unreadable")
                    )
                elif not (own_output and status.st_ino and os.path.samestat(status, own_output)):
                    yield from filter(None, [member(name, names, open_file, found)])
            except OSError as error:
                yield found.failure(unreadable(error))

    return below("", frozenset())


def unreadable(error: Exception) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("no such file or folder. Check the path.", code="missing-file")
    if isinstance(error, OSError) and error.strerror:
        cause = f"cannot be read ({error.strerror}). Check its path and permissions, and that no program holds it."
        return InputError(cause, code="unreadable")
    return InputError(f"damaged or cut short ({error}). Download or copy it again.", code="damaged")
