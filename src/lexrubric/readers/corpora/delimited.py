"""CSV and TSV: telling them from running text, and splitting them into rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from lexrubric.document import Document, Failure
from lexrubric.readers import limits
from lexrubric.readers.corpora.records import Layout
from lexrubric.readers.corpora.rows import Row, Table
from lexrubric.readers.corpora.tables import HEADER_ROWS, Line, fields_named, read_table
from lexrubric.readers.origin import Columns, Origin

_SEPARATORS = ("\t", ";", ",", "|")
_ANNIF_LINE = r"""[^\t]+\t"?(?:\s*+(?:<[a-zA-Z][\w+.-]*+:[^\s>]++>|(?:https?://|urn:)\S++))++"?\s*"""
_QUOTED = r'"((?:[^"]++|"")*+)"'
_HEADER_CHARACTERS = 50  # a cell with as many, or as many spaces, is text rather than the name of a column
_HEADER_SPACES = 5

Rows = Sequence[Sequence[str]]

csv.field_size_limit(limits.CHARACTERS)


def separator_of(head: str, name: str, columns: Columns) -> str | None:
    """The separator of the table that starts with `head`, or None if this is running text."""
    if declared := re.match(r'"?sep=(.)"?\s*\n', head):
        return declared[1]
    if _is_annif(head.split("\n", HEADER_ROWS)[:HEADER_ROWS]):
        return "\t"
    piped = name == "-"
    named_as_table = not {"csv", "tsv", "xls"}.isdisjoint(name.lower().rpartition("/")[2].split(".")[1:])
    # A pipe has no name to go by, but whoever names a column expects a table.
    named_as_table |= piped and bool(columns.text or columns.path or columns.title or columns.keep)
    best, best_score = None, (0, 0)
    for separator in _SEPARATORS:
        if separator in head or named_as_table or piped:
            parsed = csv.reader(io.StringIO(head, newline=None), delimiter=separator, skipinitialspace=True)
            lines = (Line(0, cells) for cells in islice(filter(any, parsed), HEADER_ROWS))
            rows = [line.cells for line in _unwrapped(lines, separator, columns)]
            if named_as_table or (piped and _looks_exported(head, rows, separator)):
                score = max((fields_named(row, columns) for row in rows), default=0), _usual_width(rows)
            else:
                score = _header_score(rows, columns), _strict_width(rows)
            if score > best_score:
                best, best_score = separator, score
    # One column of an unknown name, or rows in quotes under unknown names: the message will ask which holds the text.
    if best is None and named_as_table and re.match(r"\s*\S+(?: \S+)?(?<![.:])\s*\n\s*\S", head):
        return ","
    return best


def _is_annif(lines: Sequence[str]) -> bool:
    """Annif's TSV has no header: text, a tab, and URIs."""
    lines = [line for line in lines if line.strip()]
    matching = ["\t" in line and bool(re.fullmatch(_ANNIF_LINE, line)) for line in lines]
    return 2 * sum(matching) >= len(lines) > 0 and (matching[0] or not _is_header(lines[0].split("\t"), 2))


def _is_header(cells: Sequence[str], width: int) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return len(filled) >= width and all(
        len(cell) < _HEADER_CHARACTERS and cell.strip().count(" ") < _HEADER_SPACES for cell in filled
    )


def _looks_exported(head: str, rows: Rows, separator: str) -> bool:
    """Prose has a space after its commas and semicolons, and no line that is only the name of a column."""
    if len(rows) < 2:
        return bool(rows) and len(rows[0]) > 1 and "text" in rows[0] and " " not in head.strip()
    first_line = head.lstrip().partition("\n")[0].strip()
    if first_line.strip('"') in ("text", "title") or (first_line.casefold() == "text" and '\n"' in head):
        return True
    if separator not in ",;":  # laws set their numbers off with tabs
        return False
    for at, row in enumerate(rows[:-1]):
        if len(row) > 1 and _is_header(row, 2):
            below = rows[at + 1 : -1] or rows[at + 1 :]  # the last may be cut off
            tight = separator.join(row) in head.replace('"', "") and not any(cell[:1].isdigit() for cell in row)
            return tight and sum(len(cells) == len(row) for cells in below) >= 0.6 * len(below)
    return False


def _header_score(rows: Rows, columns: Columns) -> int:
    """How many fields the best row names, if the rows below it make it a header."""
    best = 0
    for at, row in enumerate(rows):
        if len(row) > 1 and any(len(below) == len(row) for below in rows[at + 1 : at + 3]) and _is_header(row, 2):
            named, layout = fields_named(row, columns), Layout(row, columns)
            heads_all = (layout.texts or layout.path) and all(len(below) == len(row) for below in rows[at : at + 5])
            best = max(best, named if named > 1 or (heads_all and all(len(above) == 1 for above in rows[:at])) else 0)
    return best


def _usual_width(rows: Rows) -> int:
    """The number of columns, if most rows agree on it."""
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    return width if width > 1 and count >= 0.6 * len(rows) else 0


def _strict_width(rows: Rows) -> int:
    """The number of columns, if there are three or more under a header and nearly all rows agree."""
    width = _usual_width(rows)
    agreeing = sum(len(row) == width for row in rows)
    return width if width > 2 and agreeing >= max(4, len(rows) - 2) and _is_header(rows[0], width) else 0


def read_delimited(
    lines: Iterator[str], separator: str, origin: Origin, columns: Columns
) -> Iterator[Document | Failure]:
    start = list(islice(lines, HEADER_ROWS))
    if separator == "\t" and _is_annif(start):
        yield from _read_annif(chain(start, lines), origin, columns.keep)
    else:
        rows = _unwrapped(_split(chain(start, lines), separator), separator, columns)
        yield from read_table(rows, origin.id, origin.source, columns, separator=separator)


def _read_annif(lines: Iterable[str], origin: Origin, keep: bool) -> Iterator[Document | Failure]:
    table = Table(("text", "labels"))
    layout = Layout(table.header, Columns())
    for number, line in enumerate(lines, 1):
        id, source = f"{origin.id}:{number}", origin.source.at(f"line {number}")
        if line.isspace():
            continue
        cells = [_unquoted(cell) for cell in line.rstrip().rsplit("\t", 1)]
        if keep:
            source = Row.keeping(source, table, cells)
        if "\t" in line:
            yield layout.document(dict(zip(table.header, cells, strict=False)), id, source)
        else:
            cause = "has no tab between the text and its subjects. Mend or remove the line."
            yield Failure(id, source, cause, "bad-record")


def _unquoted(cell: str) -> str:
    """Annif's TSV has no quoting, but gets some when a spreadsheet program saves it."""
    return quoted[1].replace('""', '"') if (quoted := re.fullmatch(_QUOTED, cell)) else cell


def _split(lines: Iterable[str], separator: str) -> Iterator[Line]:
    """Rows by the rules of CSV. A quotation mark that breaks them must not swallow the rows after it."""
    numbered = enumerate(lines, 1)
    taken: list[tuple[int, str]] = []  # the lines of the row that is being split
    again: list[tuple[int, str]] = []  # those that a broken row took, last first

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(numbered, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                yield Line(taken[0][0], cells)
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0][0], taken[0][1].rstrip("\n")
            if separator == "\t":  # TSV is often written with no quoting at all, so its quotation marks are text
                yield Line(number, line.split("\t"))
            elif wrapped := re.fullmatch(f"{_QUOTED}[;,]+", line):  # see `_unwrapped`
                yield Line(number, [wrapped[1].replace('""', '"')])
            else:
                yield Line(number, [line], broken=True)
            again.extend(reversed(taken[1:]))
            taken.clear()


def _unwrapped(lines: Iterable[Line], separator: str, columns: Columns) -> Iterator[Line]:
    """An Excel that expects another separator takes each line for one cell, and saves it again in quotes."""
    width = 0  # of the header, once that has passed
    for at, line in enumerate(lines):
        cells = line.cells
        if (
            cells
            and width != 1
            and not line.broken
            and len(cells) != width
            and separator in cells[0]
            and not any(cells[1:])
        ):
            inner = next(csv.reader(io.StringIO(cells[0], newline=None), delimiter=separator), [])
            if len(inner) == width or (not width and _is_header(inner, 2) and fields_named(inner, columns)):
                line = line._replace(cells=inner)
        if not width and at < HEADER_ROWS and fields_named(line.cells, columns):
            width = len(line.cells)
        yield line
