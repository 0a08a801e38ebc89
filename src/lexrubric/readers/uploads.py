"""Reading a file that someone sent, in another process: a parser that is slow or crashes then harms no one else."""

import os
import threading

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits, processes
from lexrubric.readers.origin import Columns, Origin
from lexrubric.readers.sources.inputs import read_all_bytes

_NICENESS = 10  # requests that are being answered come first


def read_upload(
    data: bytes, name: str, stop: threading.Event | None, columns: Columns | None, lang: str | None
) -> list[Document | Failure]:
    try:
        return processes.call(_read, data, name, columns, lang, seconds=limits.UPLOAD_SECONDS, stop=stop)
    except InputError as error:
        return [] if stop is not None and stop.is_set() else [Origin.named(name).failure(error)]
    finally:
        processes.trim()


def _read(data: bytes, name: str, columns: Columns | None, lang: str | None) -> list[Document | Failure]:
    if hasattr(os, "nice"):
        os.nice(max(0, _NICENESS - os.nice(0)))
    found, characters = [], 0
    for item in read_all_bytes(data, name, columns=columns, lang=lang):
        found.append(item)
        characters += len(item.title) + len(item.text) if isinstance(item, Document) else 0
        if len(found) > limits.UPLOAD_DOCUMENTS or characters > limits.UPLOAD_CHARACTERS:
            limit = f"{limits.UPLOAD_DOCUMENTS:,} documents or {limits.UPLOAD_CHARACTERS:,} characters"
            raise InputError(f"holds more than {limit}. Split it into smaller parts.", code="too-large")
    return found
