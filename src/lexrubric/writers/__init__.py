"""From results to the formats that users' systems take."""

import sys
from collections.abc import Iterable
from pathlib import Path

from lexrubric.document import Failure, Result
from lexrubric.files import replacing
from lexrubric.writers.jsonl import write_jsonl

FORMATS = ("jsonl",)


def write(results: Iterable[Result | Failure], output: Path | None = None, *, format: str | None = None) -> None:
    """Write results to a file, whole or not at all, or to standard output."""
    if output is None:
        write_jsonl(results, sys.stdout.buffer)
    else:
        with replacing(output) as stream:
            write_jsonl(results, stream)
