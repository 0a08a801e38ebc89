"""Corpora in spreadsheets: XLSX, XLS and ODS."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import python_calamine as calamine

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.corpora.tables import Line, chosen_sheets, read_sheets
from lexrubric.readers.origin import Columns, Origin


def read_workbook(data: bytes, origin: Origin, columns: Columns) -> Iterator[Document | Failure]:
    """The rows of every visible sheet, or of the one that `columns` names."""
    if data.startswith(b"PK"):
        _check_extents(data)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise InputError("a workbook with a password. Save a copy without one.", code="encrypted") from error
    except calamine.CalamineError as error:
        raise InputError(
            f"a damaged or locked workbook ({error}). Open it and save it again as XLSX.", code="damaged"
        ) from error
    visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
    names = chosen_sheets(workbook.sheet_names, visible, columns.sheet)
    sheets = ((name, _lines(workbook, name)) for name in names)
    return read_sheets(sheets, len(names) > 1, origin.id, origin.source, columns)


def _check_extents(data: bytes) -> None:
    """The library fills the whole rectangle that a sheet's cells span, so two far corners could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.bin" in archive.namelist():  # its extent cannot be told before the library has filled it
            raise InputError("a binary workbook (.xlsb). Save it as XLSX.", code="unsupported-format")
        for name in archive.namelist():  # a sheet may have any name
            with archive.open(name) as member:
                xml = limits.read_whole(member)
            if (_cells_in_ods(xml) if name == "content.xml" else _cells_in_xlsx(xml)) > limits.CELLS:
                raise limits.too_many("cells in a sheet", limits.CELLS)


def _cells_in_xlsx(xml: bytes) -> int:
    widest, height = (0, b""), 0
    for cell in re.finditer(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]*>""", xml):
        widest, height = max(widest, (len(cell[1]), cell[1].upper())), max(height, int(cell[2]))
    return height * sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(widest[1])))


def _cells_in_ods(xml: bytes) -> int:
    """ODS repeats rows and cells by a count. Empty ones that fill a sheet up to its edge do not count."""
    most = width = height = row = column = 0
    for tag in re.finditer(rb"<(?:\w+:)?(?:covered-)?table(-row|-cell)?(\s[^<>]*+)?>", xml):
        repeated = re.search(rb"""-repeated=["'](\d{1,12})""", tag[2] or b"")
        count = int(repeated[1]) if repeated else 1
        if tag[1] is None:
            width = height = row = 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in (tag[2] or b""):
                width, height = max(width, column), row
                most = max(most, width * height)
    return most


def _lines(workbook: calamine.CalamineWorkbook, name: str) -> list[Line]:
    try:
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    except calamine.CalamineError as error:
        raise InputError(
            f"the sheet {name!r} is damaged ({error}). Open the workbook and save it again.", code="damaged"
        ) from error
    return [Line(number, list(map(_as_text, row)), row) for number, row in enumerate(rows, 1)]


def _as_text(cell: Any) -> str:
    # A spreadsheet keeps every number as a float, ids included.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
