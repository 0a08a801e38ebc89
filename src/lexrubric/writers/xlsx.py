"""An Excel workbook, in which every text is a text cell.

The XML goes straight into the zip. The libraries for this keep all rows in memory or in temporary files, which would
hold users' text, and take several times as long.
"""

import datetime
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from types import SimpleNamespace
from typing import IO, Any, BinaryIO

from lexrubric.errors import LexrubricError
from lexrubric.messages import log
from lexrubric.writers.escaping import markup, printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import CELL_CHARACTERS, grids

SHEET_ROWS = 1_048_575  # what Excel holds below a header; further rows go to further sheets
_SHEET_COLUMNS = 16_384
_SHEET_BYTES = 1_500_000_000  # past 2 GB a zip needs an extension that some spreadsheet programs lack
_CELL_UNITS = 32_767
_ROWS_A_WRITE = 200
_DAY_ZERO = datetime.datetime(1899, 12, 30)

_WIDTHS = {"id": 24, "label": 32, "phrase": 32, "uri": 32, "match_id": 24, "identifier": 14}
_WIDE = "title|evidence|text|passage|shared|cause|label|phrases|legislation|cases|issue|outcome|name|details"

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_BOLD, _DATE, _DATE_AND_TIME = 1, 2, 3  # positions in cellXfs
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="4">'
    + "".join(
        f'<xf numFmtId="{number_format}" fontId="{font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
        for number_format, font in ((0, 0), (0, 1), (14, 0), (22, 0))
    )
    + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def write_xlsx(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    # With no way to seek, a pipe, a compressed file and a plain one all get the same bytes.
    forwards: Any = SimpleNamespace(write=stream.write, flush=stream.flush)
    names: list[str] = []
    with zipfile.ZipFile(forwards, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for grid in grids(outcomes, kind, by_sheet=True):
            rows = iter(grid.rows)
            ahead = list(islice(rows, 1))
            while True:
                names.append(_sheet_name(grid.name, names))
                with package.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as sheet:
                    _write_sheet(sheet, grid.header, islice(chain(ahead, rows), SHEET_ROWS))
                if not (ahead := list(islice(rows, 1))):
                    break
        for name, xml in _other_parts(names).items():
            with package.open(name, "w") as part:
                part.write((_XML + xml).encode())


def _write_sheet(sheet: IO[bytes], header: Sequence[str], rows: Iterator[Sequence[object]]) -> None:
    if len(header) > _SHEET_COLUMNS:
        raise LexrubricError(f"A workbook holds {_SHEET_COLUMNS:,} columns. Write CSV instead.", code="too-large")
    letters = [_letters(column) for column in range(1, len(header) + 1)]
    widths = "".join(
        f'<col min="{column}" max="{column}" width="{_width(name)}" customWidth="1"/>'
        for column, name in enumerate(header, 1)
    )
    names = "".join(f'<c r="{at}1" s="{_BOLD}"{_cell(name)}' for at, name in zip(letters, header, strict=True))
    sheet.write(
        f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f'<cols>{widths}</cols><sheetData><row r="1">{names}</row>'.encode()
    )
    number, size = 1, 0
    above: list[object] = [None] * len(header)
    written = [""] * len(header)  # most cells repeat the one above, whose XML is then used again
    while size < _SHEET_BYTES and (some := list(islice(rows, _ROWS_A_WRITE))):
        pieces = []
        for row in some:
            number += 1
            pieces.append(f'<row r="{number}">')
            for column, cell in enumerate(row):
                if cell != "":
                    if cell is not above[column]:
                        above[column], written[column] = cell, _cell(cell)
                    pieces.append(f'<c r="{letters[column]}{number}"{written[column]}')
            pieces.append("</row>")
        size += sheet.write("".join(pieces).encode())
    sheet.write(f'</sheetData><autoFilter ref="A1:{letters[-1]}{number}"/></worksheet>'.encode())


def _cell(value: object) -> str:
    """A cell's XML from after its address."""
    if isinstance(value, str):
        text = markup(printable(_fitted(value) if len(value) > CELL_CHARACTERS else value))
        if "_x" in text:  # Excel reads _x0041_ as the letter A
            text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
        return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, datetime.date):
        moment = value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
        if (days := (moment - _DAY_ZERO) / datetime.timedelta(1)) < 61:  # Excel has no dates before March 1900
            return _cell(str(value))
        return f' s="{_DATE if days.is_integer() else _DATE_AND_TIME}"><v>{days}</v></c>'
    return f"><v>{value}</v></c>"


def _fitted(text: str) -> str:
    if len(units := text.encode("utf-16-le", "replace")) <= 2 * _CELL_UNITS:
        return text
    log.warning(f"A cell that starts {text[:40]!r} is longer than Excel allows, and is cut. CSV keeps it whole.")
    return units[: 2 * _CELL_UNITS - 2].decode("utf-16-le", "ignore") + "…"


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def _width(name: str) -> int:
    return _WIDTHS.get(name) or (60 if re.search(_WIDE, name.casefold()) else min(max(12, len(name) + 4), 40))


def _sheet_name(wanted: str, earlier: Sequence[str]) -> str:
    """Excel takes at most 31 characters, not all kinds of them, and no name twice."""
    name = re.sub(r"[\[\]:*?/\\]", " ", printable(wanted)).strip("'") or "Sheet"
    taken = {other.casefold() for other in earlier}
    names = (name[:31] if number == 1 else f"{name[:26]} {number}" for number in count(1))
    return next(free for free in names if free.casefold() not in taken)


def _other_parts(names: Sequence[str]) -> dict[str, str]:
    numbers = range(1, len(names) + 1)
    parts = [*(("worksheet", f"worksheets/sheet{number}.xml") for number in numbers), ("styles", "styles.xml")]
    sheets = "".join(f'<sheet name="{markup(name)}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    overrides = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_MEDIA}.{sort}+xml"/>'
        for sort, path in (("sheet.main", "workbook.xml"), *parts)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }


def _relationships(targets: Sequence[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{sort}" Target="{path}"/>'
        for number, (sort, path) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{listed}</Relationships>'
