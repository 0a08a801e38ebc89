"""CSV and TSV that Excel opens rightly."""

import codecs
import csv
from functools import partial
from typing import BinaryIO

from lexrubric.writers.escaping import printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import Cell, header, rows

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(outcomes: Outcomes, stream: BinaryIO, kind: Kind, separator: str = ",") -> None:
    if not stream.isatty():
        stream.write(codecs.BOM_UTF8)  # without it, Excel assumes the local code page
    writer = csv.writer(codecs.getwriter("utf-8")(stream), delimiter=separator)
    writer.writerow(header(kind))
    # Where Excel expects semicolons, it also expects decimal commas.
    point = "," if separator == ";" else "."
    writer.writerows([_inert(cell, point) for cell in row] for row in rows(outcomes, kind))


def _inert(cell: Cell, point: str) -> str:
    if not isinstance(cell, str):
        return str(cell).replace(".", point)
    cell = printable(cell)
    if "=" in cell:  # an Excel that expects the other separator would start a cell here
        cell = cell.replace(";=", ";'=").replace(",=", ",'=").replace("\n=", "\n'=").replace("\t=", "\t'=")
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) and cell != "-" else cell


write_semicolon_csv = partial(write_csv, separator=";")
write_tsv = partial(write_csv, separator="\t")
