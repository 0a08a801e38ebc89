"""What a record carries besides its document: its own cells, or the path of the file that holds its text."""

import datetime
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from lexrubric.document import Document, Failure, Source

Cell = str | int | float | bool | datetime.date


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[str, ...]
    sheet: str = ""  # its name in a workbook
    separator: str = ""  # of a CSV file


class Row(Source):
    """A source that keeps its row, so that every result and failure can be written back beside it."""

    table: Table
    cells: tuple[Cell, ...]

    @classmethod
    def keeping(cls, source: Source, table: Table, cells: Iterable[Any]) -> Self:
        row = cls(source.name, source.place, source.file)
        row.table, row.cells = table, tuple(map(_as_cell, cells))
        return row


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Linked(Failure):
    """A record whose text is in the file `path`. It stays a failure unless `sources.linked` is asked to read that."""

    record: Document
    path: str


def _as_cell(value: Any) -> Cell:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if isinstance(value, datetime.datetime):
        return datetime.datetime.combine(value.date(), value.time())  # a spreadsheet has no time zones
    if isinstance(value, str | datetime.date) or (isinstance(value, int) and abs(value) < 2**53):
        return value
    if isinstance(value, list | dict):
        import orjson

        return orjson.dumps(value, str, orjson.OPT_NON_STR_KEYS).decode()
    return str(value)
