"""Corpora in tables: finding the separator and the header, and reading the rows of CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.origin import Columns, Origin
from lexrubric.readers.records import Layout

Row = tuple[int, Sequence[str]]
"""A row's number in its file, and its cells."""

_SEPARATORS = ("\t", ";", ",", "|")
_HEADER_ROWS = 20  # the header is among the first rows that are not empty
_SAMPLE_ROWS = 200
_ANNIF_LINE = r"[^\t]+\t(?:\s*<?https?://\S++)+\s*"


def separator_of(head: str, name: str, columns: Columns) -> str | None:
    """The separator of the table that starts with `head`, or None if this is running text."""
    if declared := re.match(r"sep=(.)\s*\n", head):
        return declared[1]
    if _is_annif(head.split("\n")[:_HEADER_ROWS]):
        return "\t"
    named_as_table = not {"csv", "tsv"}.isdisjoint(name.lower().rpartition("/")[2].split(".")[1:])
    csv.field_size_limit(limits.CHARACTERS)
    best, best_score = None, (0, 0)
    for separator in _SEPARATORS:
        if separator not in head and not named_as_table:
            continue
        parsed = csv.reader(io.StringIO(head, newline=None), delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(any, parsed), _HEADER_ROWS))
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
    return len(filled) >= width and all(len(cell) < 50 and cell.strip().count(" ") < 5 for cell in filled)


def _header_score(rows: Sequence[Sequence[str]], columns: Columns, named_as_table: bool) -> int:
    """How many fields the best row names. A file that is not named as a table must also look like one."""
    best = 0
    for at, row in enumerate(rows):
        if named_as_table:
            best = max(best, _fields_named(row, columns))
        elif _is_header(row, 2) and [len(below) for below in rows[at + 1 : at + 2]] == [len(row)]:
            named = _fields_named(row, columns)
            heads_all = at == 0 and Layout(row, columns).texts and all(len(below) == len(row) for below in rows[:5])
            best = max(best, named if named > 1 or heads_all else 0)
    return best


def _fields_named(row: Sequence[str], columns: Columns) -> int:
    layout = Layout([cell for cell in row if len(cell) < 200], columns)
    others = (layout.title, layout.id, layout.labels, layout.catchphrases, layout.lang, layout.date)
    return len(layout.texts) + sum(map(bool, others))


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
    start = list(islice(lines, _HEADER_ROWS))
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
    csv.field_size_limit(limits.CHARACTERS)
    numbered, again, taken = enumerate(lines, 1), list[tuple[int, str]](), list[tuple[int, str]]()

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
            yield number, line.rstrip("\n").split("\t") if separator == "\t" else _BROKEN
            again.extend(reversed(taken[1:]))
            taken.clear()


_BROKEN = ("a quotation mark is not closed or not doubled",)


def read_rows(rows: Iterable[Row], origin: Origin, columns: Columns, unit: str) -> Iterator[Document | Failure]:
    """The documents of a table, whatever its file format. `unit` is what messages call a row."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    sample = list(islice(filled, _SAMPLE_ROWS))
    at = _header_at([cells for _, cells in sample[:_HEADER_ROWS]], columns)
    header = sample[at][1]
    layout = _layout(header, [cells for _, cells in sample[at + 1 :]], columns)
    for number, cells in chain(sample[at + 1 :], filled):
        id, source = f"{origin.id}:{number}", f"{origin.source}, {unit} {number}"
        if cells is _BROKEN:
            yield Failure(id, source, f"{cells[0]}. Mend the {unit}.")
        elif unit == "line" and any(map(str.strip, cells[len(header) :])):
            yield Failure(id, source, "has more cells than the header. Put text that holds the separator in quotes.")
        elif cells != header:
            yield layout.document(dict(zip(layout.headers, map(str.strip, cells), strict=False)), id, source)


def _header_at(rows: Sequence[Sequence[str]], columns: Columns) -> int:
    """The row that names the most fields, else the first that is as full as any: a title row has one cell."""
    if not rows:
        raise InputError("the table is empty. Check that it was saved whole.")
    named = [_fields_named(row, columns) for row in rows]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(named):
        return max(range(len(rows)), key=lambda at: (named[at], filled[at] > 1, -at))
    return next(at for at, count in enumerate(filled) if count >= max(filled) * 0.75)


def _layout(header: Sequence[str], sample: Sequence[Sequence[str]], columns: Columns) -> Layout:
    names: list[str] = []
    for number, cell in enumerate(header, 1):
        names.append(cell.strip() if cell.strip() not in ("", *names) else f"column {number}")
    layout = Layout(names, columns)
    records = (dict(zip(names, cells, strict=False)) for cells in sample)
    if layout.missing or not (layout.texts or layout.has_titles_alone(records)):
        raise layout.ask_for("text", "column")
    if columns.labelled and not (layout.labels or layout.catchphrases or layout.cites):
        raise layout.ask_for("labels", "column")
    if not sample:
        raise InputError("the table has a header and no rows. Check that it was saved whole.")
    if layout.labels:
        at = names.index(layout.labels)
        layout.commas = not any(re.search("[;|\n]", cells[at].strip()) for cells in sample if at < len(cells))
    return layout
