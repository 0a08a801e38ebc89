"""CSV and TSV that Excel opens rightly."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from typing import BinaryIO

from lexrubric.writers.escaping import printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import grids

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(outcomes: Outcomes, stream: BinaryIO, kind: Kind, separator: str = "") -> None:
    for grid in grids(outcomes, kind):
        separator = separator or (";" if grid.separator == ";" else ",")  # the user's own table keeps its semicolons
        if not stream.isatty():
            stream.write(codecs.BOM_UTF8)  # without it, Excel assumes the local code page
        writer = csv.writer(codecs.getwriter("utf-8")(stream), delimiter=separator)
        # Where Excel expects semicolons, it also expects decimal commas.
        point = "," if separator == ";" else "."
        writer.writerow([_inert(name, point) for name in grid.header])
        writer.writerows(_inert_rows(grid.rows, point))


def _inert_rows(rows: Iterable[Sequence[object]], point: str) -> Iterator[list[str]]:
    """Most cells repeat the one above, which has been checked already."""
    above: Iterable[object] = repeat(None)
    written: Iterable[str] = repeat("")
    for row in rows:
        written = [
            done if cell is old else _inert(cell, point) for cell, old, done in zip(row, above, written, strict=False)
        ]
        above = row
        yield written


def _inert(cell: object, point: str) -> str:
    if not isinstance(cell, str):
        return str(cell).replace(".", point) if isinstance(cell, float) else str(cell)
    cell = printable(cell)
    if "=" in cell:  # an Excel that expects the other separator would start a cell here
        cell = cell.replace(";=", ";'=").replace(",=", ",'=").replace("\n=", "\n'=").replace("\t=", "\t'=")
    starts_formula = cell.lstrip().startswith(_FORMULA_STARTS) and not re.fullmatch(r"-+|[+-][\d.,]+ ?%?", cell)
    return f"'{cell}" if starts_formula else cell


write_semicolon_csv = partial(write_csv, separator=";")
write_tsv = partial(write_csv, separator="\t")
