"""From results to the formats that users' systems take. To add one, give it a module and a line in `formats`."""

import sys
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from lexrubric.document import Failure, Result
from lexrubric.errors import UsageError
from lexrubric.writers.destination import output_file, standard_output
from lexrubric.writers.formats import FORMATS, Kind, Outcomes, checked, format_of, kind_of

__all__ = ["FORMATS", "Kind", "default_format", "with_kind", "write"]


def write(
    results: Outcomes,
    output: Path | BinaryIO | None = None,
    *,
    format: str | None = None,
    kind: Kind | None = None,
    draft: Path | None = None,
) -> None:
    """Write results to a file (whole or not at all), to a binary stream, or to standard output.

    With `kind`, a format that has no place for the results is refused before the first is computed. A file is
    built up in `draft`, if one is given.
    """
    format = format or default_format(output)
    if checked(format, kind).binary and output is None and sys.stdout.isatty():
        raise UsageError(f"A terminal cannot show {format}.", f"Give -o FILE.{format}.", code="wrong-format")
    if output is None or isinstance(output, Path):
        with standard_output() if output is None else output_file(output, draft) as stream:
            _write(results, stream, format, kind)
    else:
        _write(results, output, format, kind)


def default_format(output: Path | BinaryIO | None) -> str:
    if isinstance(output, Path):
        return format_of(output)
    return "table" if output is None and sys.stdout.isatty() else "jsonl"


def with_kind(results: Outcomes, kind: Kind | None = None) -> tuple[Outcomes, Kind | None]:
    """The same outcomes, and the kind of the first result. At least one is computed, so that a wrong call fails now."""
    seen: list[Result | Failure] = []
    for outcome in (rest := iter(results)):
        seen.append(outcome)
        if kind := kind or (kind_of(outcome) if isinstance(outcome, Result) else None):
            break
    return chain(seen, rest), kind


def _write(results: Outcomes, stream: BinaryIO, format: str, kind: Kind | None) -> None:
    results, kind = with_kind(results, kind)
    checked(format, kind).writer(results, stream, kind or "concepts")
