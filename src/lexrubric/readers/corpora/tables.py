"""Corpora in tables, whatever their file format: finding the header, and making a document of each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers.corpora.records import Layout
from lexrubric.readers.origin import Columns, Origin

Row = tuple[int, Sequence[str]]
"""A row's number in its file, and its cells."""

BROKEN = ("a quotation mark is not closed or not doubled",)  # the cells of a row that could not be split
HEADER_ROWS = 20  # the header is among the first rows that are not empty
_SAMPLE_ROWS = 200


def read_rows(rows: Iterable[Row], origin: Origin, columns: Columns, unit: str) -> Iterator[Document | Failure]:
    """The documents of a table, whatever its file format. `unit` is what messages call a row."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    sample = list(islice(filled, _SAMPLE_ROWS))
    at = _header_at([cells for _, cells in sample[:HEADER_ROWS]], columns)
    header = sample[at][1]
    layout = _layout(header, [cells for _, cells in sample[at + 1 :]], columns)
    for number, cells in chain(sample[at + 1 :], filled):
        id, source = f"{origin.id}:{number}", f"{origin.source}, {unit} {number}"
        if cells is BROKEN:
            yield Failure(id, source, f"{cells[0]}. Mend the {unit}.")
        elif unit == "line" and any(map(str.strip, cells[len(header) :])):
            yield Failure(id, source, "has more cells than the header. Put text that holds the separator in quotes.")
        elif cells != header:
            yield layout.document(dict(zip(layout.headers, map(str.strip, cells), strict=False)), id, source)


def _header_at(rows: Sequence[Sequence[str]], columns: Columns) -> int:
    """The row that names the most fields, else the first that is as full as any: a title row has one cell."""
    if not rows:
        raise InputError("the table is empty. Check that it was saved whole.")
    named = [fields_named(row, columns) for row in rows]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(named):
        return max(range(len(rows)), key=lambda at: (named[at], filled[at] > 1, -at))
    return next(at for at, count in enumerate(filled) if count >= max(filled) * 0.75)


def fields_named(row: Sequence[str], columns: Columns) -> int:
    layout = Layout([cell for cell in row if len(cell) < 200], columns)
    others = (layout.title, layout.id, layout.labels, layout.catchphrases, layout.lang, layout.date)
    return len(layout.texts) + sum(map(bool, others))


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
