"""Spreadsheets that are markup: the "Excel" exports of many portals are HTML tables or SpreadsheetML."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.origin import Columns, Origin

if TYPE_CHECKING:
    from lexrubric.readers.corpora.tables import Line
    from lexrubric.readers.formats.trees import Element

_SPREADSHEET_ML = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_SPREADSHEET_ML}}}"
_WIDEST = 16_384  # columns, as in Excel


def is_spreadsheet(head: bytes, name: str) -> bool:
    """Whether HTML or XML that starts with `head` is meant as a table. Word's pages may declare Excel's namespace."""
    if re.search(r"(?i)\.(?:xlsx?|ods|csv)(?:\.(?:gz|xz|bz2))?$", name):
        return True
    start = head[:4096].replace(b"\0", b"")
    if b"X-Document-Type: Work" in start:  # Excel's single-file web page
        return True
    if b"Excel" not in start and b":office:" not in start:
        return False
    marks = rb"Workbook\s[^>]*:office:spreadsheet|<meta[^>]*Excel\.Sheet|:ExcelWorkbook>"
    return bool(re.search(marks, start)) or (b":office:excel" in start and b":office:word" not in start)


def read_markup_tables(data: bytes, origin: Origin, columns: Columns) -> Iterator[Document | Failure]:
    from lexrubric.readers.corpora.tables import chosen_sheets, read_sheets
    from lexrubric.readers.formats.markup import html_tree, xml_tree

    if re.search(rb"<(?:\w+:)?Workbook\s", data[:8192].replace(b"\0", b"")):
        sheets = {sheet.get(f"{_SS}Name", ""): sheet for sheet in xml_tree(data).iter(f"{_SS}Worksheet")}
        visible = [name for name, sheet in sheets.items() if "Hidden" not in (sheet.findtext(".//{*}Visible") or "")]
        names = chosen_sheets(list(sheets), visible, columns.sheet)
        tables = [(name, _lines(_worksheet_rows(sheets[name]))) for name in names]
    else:
        root = html_tree(data)
        # Tables that hold others lay the page out, and one of a single row is a caption.
        found = [] if root is None else root.xpath("//table[not(.//table)][count(.//tr) > 1]")
        tables = [(f"table {number}", _lines(_html_rows(table))) for number, table in enumerate(found, 1)]
        if not tables:
            raise InputError(
                "named as a spreadsheet, but is a web page or XML with no table. Download it again.", code="no-table"
            )
    return read_sheets(tables, len(tables) > 1, origin.id, origin.source, columns)


def _lines(rows: Iterable[tuple[int, dict[int, str]]]) -> "list[Line]":
    """Each row is given as its number and the cells that it has, by column."""
    from lexrubric.readers.corpora.tables import Line

    filled = list(rows)
    width = max((column + 1 for _, cells in filled for column in cells), default=0)
    if width * len(filled) > limits.CELLS:
        raise limits.too_many("cells in a sheet", limits.CELLS)
    return [Line(number, [cells.get(column, "") for column in range(width)]) for number, cells in filled]


def _worksheet_rows(sheet: "Element") -> Iterator[tuple[int, dict[int, str]]]:
    """Empty rows and cells are left out of the file, and the next one states its index."""
    number = 0
    for row in sheet.iter(f"{_SS}Row"):
        number, column, cells = _count(row, f"{_SS}Index", number + 1, limits.CELLS), 0, {}
        for cell in row.iterfind(f"{_SS}Cell"):
            column = _count(cell, f"{_SS}Index", column + 1)
            if (content := cell.find(f"{_SS}Data")) is not None:
                cells[column - 1] = "".join(content.itertext())
            column += _count(cell, f"{_SS}MergeAcross", 0)
        yield number, cells


def _html_rows(table: "Element") -> Iterator[tuple[int, dict[int, str]]]:
    from lexrubric.readers.formats.html.reader import element_text
    from lexrubric.readers.formats.trees import text_of

    covered_until: dict[int, int] = {}  # for each column, the last row that a cell from above reaches
    for number, row in enumerate(list(table.iter("tr")), 1):
        column, cells = 0, {}
        for cell in list(row.iter("td", "th")):
            while covered_until.get(column, 0) >= number:
                column += 1
            cells[column] = element_text(cell) if len(cell) else text_of(cell)
            end = column + max(_count(cell, "colspan", 1), 1)
            if (height := _count(cell, "rowspan", 1)) > 1:
                covered_until |= dict.fromkeys(range(column, min(end, _WIDEST)), number + height - 1)
            column = end
        yield number, cells


def _count(element: "Element", attribute: str, default: int, most: int = _WIDEST) -> int:
    given = element.get(attribute, "").strip()
    return min(int(given), most) if given.isdecimal() and len(given) < 10 else default
