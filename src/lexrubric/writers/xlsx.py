"""An Excel workbook, in which every text is a text cell."""

import shutil
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import xlsxwriter

from lexrubric.readers.sources.members import PARTIAL_SUFFIX
from lexrubric.writers.escaping import printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import Cell, header, rows

SHEET_ROWS = 1_048_575  # what Excel holds below a header; further rows go to further sheets
_WIDTHS = {"id": 24, "label": 32, "phrase": 32, "uri": 32, "match_id": 24, "identifier": 14}
_WIDE = ("title", "evidence", "text", "passage", "match_passage", "match_title", "shared", "cause")


def write_xlsx(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    # The library keeps its rows in temporary files, which hold users' text and must not outlive an error.
    # Among a batch's partial work, they do not outlive a killed run either, once it is resumed.
    beside = Path(str(getattr(stream, "name", ""))).parent
    parent = beside if beside.name.endswith(PARTIAL_SUFFIX) else None
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch) / "results.xlsx"
        with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as workbook:
            remaining = rows(outcomes, kind)
            _fill_sheet(workbook, kind, islice(remaining, SHEET_ROWS))
            for row in remaining:
                _fill_sheet(workbook, kind, chain([row], islice(remaining, SHEET_ROWS - 1)))
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, stream)


def _fill_sheet(workbook: Any, kind: Kind, sheet_rows: Iterable[Sequence[Cell]]) -> None:
    earlier = len(workbook.worksheets())
    sheet = workbook.add_worksheet(f"{kind} {earlier + 1}" if earlier else kind)
    names = header(kind)
    for column, name in enumerate(names):
        sheet.set_column(column, column, 60 if name in _WIDE else _WIDTHS.get(name, 12))
    sheet.write_row(0, 0, names, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    number = 0
    for number, row in enumerate(sheet_rows, 1):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(number, column, cell)
            elif cell:
                # The library copies a string between <r> and </r> into the sheet as markup.
                sheet.write_string(number, column, printable(f" {cell}" if cell.startswith("<r>") else cell))
    sheet.autofilter(0, 0, number, len(names) - 1)
