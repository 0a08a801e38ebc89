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
from lexrubric.readers.corpora.tables import BROKEN, HEADER_ROWS, Row, fields_named, read_rows
from lexrubric.readers.origin import Columns, Origin

_SEPARATORS = ("\t", ";", ",", "|")
_ANNIF_LINE = r"[^\t]+\t(?:\s*<?https?://\S++)+\s*"
_HEADER_CHARACTERS = 50  # a cell with as many, or as many spaces, is text rather than the name of a column
_HEADER_SPACES = 5

csv.field_size_limit(limits.CHARACTERS)


def separator_of(head: str, name: str, columns: Columns) -> str | None:
    """The separator of the table that starts with `head`, or None if this is running text."""
    if declared := re.match(r"sep=(.)\s*\n", head):
        return declared[1]
    if _is_annif(head.split("\n", HEADER_ROWS)[:HEADER_ROWS]):
        return "\t"
    named_as_table = not {"csv", "tsv"}.isdisjoint(name.lower().rpartition("/")[2].split(".")[1:])
    best, best_score = None, (0, 0)
    for separator in _SEPARATORS:
        if separator not in head and not named_as_table:
            continue
        parsed = csv.reader(io.StringIO(head, newline=None), delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(any, parsed), HEADER_ROWS))
        score = (_header_score(rows, columns, named_as_table), _grid_width(rows, named_as_table))
        if score > best_score:
            best, best_score = separator, score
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


def _header_score(rows: Sequence[Sequence[str]], columns: Columns, named_as_table: bool) -> int:
    """How many fields the best row names. A file that is not named as a table must also look like one."""
    best = 0
    for at, row in enumerate(rows):
        if named_as_table:
            best = max(best, fields_named(row, columns))
        elif at + 1 < len(rows) and len(rows[at + 1]) == len(row) > 1 and _is_header(row, 2):
            named = fields_named(row, columns)
            heads_all = at == 0 and Layout(row, columns).texts and all(len(below) == len(row) for below in rows[:5])
            best = max(best, named if named > 1 or heads_all else 0)
    return best


def _grid_width(rows: Sequence[Sequence[str]], named_as_table: bool) -> int:
    """The number of columns, if nearly all rows agree on it."""
    if not rows:
        return 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if named_as_table:
        return width if width > 1 and count >= 0.6 * len(rows) else 0
    return width if width > 2 and count >= max(4, len(rows) - 2) and _is_header(rows[0], width) else 0


def read_delimited(
    lines: Iterator[str], separator: str, origin: Origin, columns: Columns
) -> Iterator[Document | Failure]:
    start = list(islice(lines, HEADER_ROWS))
    if separator == "\t" and _is_annif(start):
        yield from _read_annif(chain(start, lines), origin)
    else:
        yield from read_rows(_split(chain(start, lines), separator), origin, columns, "line")


def _read_annif(lines: Iterable[str], origin: Origin) -> Iterator[Document | Failure]:
    layout = Layout(["text", "labels"], Columns())
    for number, line in enumerate(lines, 1):
        id, source = f"{origin.id}:{number}", f"{origin.source}, line {number}"
        text, tab, labels = line.rpartition("\t")
        if tab:
            yield layout.document({"text": text, "labels": labels}, id, source)
        elif line.strip():
            yield Failure(id, source, "has no tab between the text and its subjects. Mend or remove the line.")


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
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
                yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            # TSV is often written with no quoting at all, so its quotation marks are then text.
            yield number, line.rstrip("\n").split("\t") if separator == "\t" else BROKEN
            again.extend(reversed(taken[1:]))
            taken.clear()
