"""Corpora in spreadsheets: XLSX."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import python_calamine as calamine

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.corpora.tables import Row, read_rows
from lexrubric.readers.origin import Columns, Origin


def read_workbook(data: bytes, origin: Origin, columns: Columns) -> Iterator[Document | Failure]:
    """The rows of every visible sheet that has a text column. The others are named in a note."""
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.CalamineError as error:
        raise InputError(f"a damaged or locked workbook ({error}). Open it and save it again as XLSX.") from error
    sheets = _chosen_sheets(workbook, columns.sheet)
    tables, refusals = [], {}
    for name in sheets:
        place = origin if len(sheets) == 1 else Origin(f"{origin.id}:{name}", f"{origin.source}, sheet {name}")
        if rows := _rows(workbook, name):
            documents = read_rows(rows, place, columns, "row")
            try:
                tables.append((next(documents), documents))
            except (InputError, StopIteration) as error:
                refusals[name] = (len(rows), error)
    if not tables:
        cause = max(refusals.values(), key=lambda refusal: refusal[0])[1] if refusals else ""
        raise InputError(str(cause) or "the workbook is empty. Check that it was saved whole.")
    notes = tuple(f"the sheet {name!r} was left out: {cause}" for name, (_, cause) in refusals.items())
    for first, rest in tables:
        yield replace(first, notes=notes) if isinstance(first, Document) else first
        notes = ()
        yield from rest


def check_extent(sheet_xml: bytes) -> None:
    """The library fills the whole rectangle that a sheet's cells span, so two far corners could exhaust memory."""
    widest, height = (0, b""), 0
    for cell in re.finditer(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]*>""", sheet_xml):
        widest, height = max(widest, (len(cell[1]), cell[1].upper())), max(height, int(cell[2]))
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(widest[1])))
    if width * height > limits.CELLS:
        raise limits.too_many("cells in a sheet", limits.CELLS)


def _chosen_sheets(workbook: calamine.CalamineWorkbook, wanted: str | None) -> list[str]:
    if wanted is None:
        return [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
    if not (found := [name for name in workbook.sheet_names if name.casefold() == wanted.casefold()]):
        raise InputError(f"has no sheet {wanted!r}. The sheets are: {', '.join(map(repr, workbook.sheet_names))}.")
    return found


def _rows(workbook: calamine.CalamineWorkbook, name: str) -> list[Row]:
    try:
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    except calamine.CalamineError as error:
        raise InputError(f"the sheet {name!r} is damaged ({error}). Open the workbook and save it again.") from error
    return [(number, list(map(_as_text, row))) for number, row in enumerate(rows, 1)]


def _as_text(cell: Any) -> str:
    # A spreadsheet keeps every number as a float, ids included.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
