"""Reading files that others send."""

import threading
from typing import TYPE_CHECKING

from lexrubric.document import Document, Failure

if TYPE_CHECKING:
    from lexrubric.readers import Columns


def read_upload(
    data: bytes,
    name: str,
    stop: threading.Event | None = None,
    *,
    columns: "Columns | None" = None,
    lang: str | None = None,
) -> list[Document | Failure]:
    """The documents in the bytes of a file, archive or corpus. `name` is only used in ids and messages.

    Each call reads in a process of its own, with limits on its time and memory. Setting `stop` kills that process, and
    the call then gives an empty list. `lang` is the language of any scans, which is otherwise detected.
    """
    from lexrubric.readers import uploads

    return uploads.read_upload(data, name, stop, columns, lang)


def stop_reading() -> None:
    """End the processes, with whatever they are reading, so that the program can exit at once."""
    from lexrubric.readers.processes import stop_all

    stop_all()
