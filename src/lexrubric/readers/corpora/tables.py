"""Corpora in tables, whatever their file format: finding the header, and making a document of each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from lexrubric.document import Document, Failure, Source
from lexrubric.errors import InputError
from lexrubric.messages import log
from lexrubric.readers.corpora.records import Layout, paths_as_text
from lexrubric.readers.corpora.rows import Row, Table
from lexrubric.readers.corpora.values import puts_day_first
from lexrubric.readers.origin import Columns

HEADER_ROWS = 20  # the header is among the first rows that are not empty
_SAMPLE_ROWS = 200
_CODE_FENCE = "```"  # closes a table that was copied from a chat


class Line(NamedTuple):
    """A row as its file has it."""

    number: int
    cells: Sequence[str]
    typed: Sequence[Any] | None = None  # the same with numbers and dates, if the format has those
    broken: bool = False  # it could not be split, and is all in one cell


def read_table(
    lines: Iterable[Line], id: str, source: Source, columns: Columns, *, sheet: str = "", separator: str = ""
) -> Iterator[Document | Failure]:
    """The documents of a table. `id` and `source` are those of the table as a whole."""
    filled = (line for line in lines if any(map(str.strip, line.cells)))
    sample = list(islice(filled, _SAMPLE_ROWS))
    at = _header_at([line.cells for line in sample[:HEADER_ROWS]], columns)
    header, unit = sample[at].cells, "line" if separator else "row"
    layout = _layout(header, [line.cells for line in sample[at + 1 :]], source, columns)
    table, width = Table(tuple(header), sheet, separator), len(header)
    for number, cells, typed, broken in chain(sample[at + 1 :], filled):
        row_id, place = f"{id}:{number}", source.at(f"{unit} {number}")
        too_long = bool(separator) and any(map(str.strip, cells[width:]))
        if columns.keep:
            own = [*cells[: width - 1], separator.join(cells[width - 1 :])] if too_long else (typed or cells)[:width]
            place = Row.keeping(place, table, own)
        if broken:
            yield Failure(row_id, place, "a quotation mark is not closed or not doubled. Mend the line.", "bad-record")
        elif too_long:
            cause = "has more cells than the header. Put text that holds the separator in quotes."
            yield Failure(row_id, place, cause, "bad-record")
        elif cells != header and cells[0] != _CODE_FENCE:
            yield layout.document(dict(zip(layout.headers, map(str.strip, cells), strict=False)), row_id, place)


def read_sheets(
    sheets: Iterable[tuple[str, Sequence[Line]]], several: bool, id: str, source: Source, columns: Columns
) -> Iterator[Document | Failure]:
    """The rows of every sheet that has a text column. The others are named in a note."""
    tables, refusals = [], {}
    for name, lines in sheets:
        if lines:
            own_id, place = (f"{id}:{name}", source.at(f"sheet {name}")) if several else (id, source)
            documents = read_table(lines, own_id, place, columns, sheet=name)
            try:
                tables.append((list(islice(documents, 1)), documents))
            except InputError as error:
                refusals[name] = (len(lines), error)
    if not tables:
        empty = InputError("the workbook is empty. Check that it was saved whole.", code="empty")
        raise max(refusals.values(), key=lambda refusal: refusal[0])[1] if refusals else empty
    notes = tuple(f"the sheet {name!r} was left out: {error}" for name, (_, error) in refusals.items())
    for document in chain.from_iterable(chain(*table) for table in tables):
        if notes and isinstance(document, Document):
            document, notes = replace(document, notes=notes), ()
        yield document
    for note in notes:  # no row was a document that could carry it
        log.warning("%s: %s", source, note)


def chosen_sheets(names: Sequence[str], visible: Sequence[str], wanted: str | None) -> Sequence[str]:
    if wanted is None:
        return visible
    if not (found := [name for name in names if name.casefold() == wanted.casefold()]):
        raise InputError(
            f"has no sheet {wanted!r}. The sheets are: {', '.join(map(repr, names))}.", code="missing-sheet"
        )
    return found


def fields_named(row: Sequence[str], columns: Columns) -> int:
    layout = Layout([cell for cell in row if len(cell) < 200], columns)
    others = (layout.path, layout.title, layout.id, layout.labels, layout.catchphrases, layout.lang, layout.dates)
    return len(layout.texts) + sum(map(bool, others))


def _header_at(rows: Sequence[Sequence[str]], columns: Columns) -> int:
    """The row that names the most fields, else the first that is as full as any: a title row has one cell."""
    if not rows:
        raise InputError("the table is empty. Check that it was saved whole.", code="empty")
    named = [fields_named(row, columns) for row in rows]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(named):
        return max(range(len(rows)), key=lambda at: (named[at], filled[at] > 1, -at))
    return next(at for at, count in enumerate(filled) if count >= max(filled) * 0.75)


def _layout(header: Sequence[str], sample: Sequence[Sequence[str]], source: Source, columns: Columns) -> Layout:
    names, taken = [], {""}
    for number, cell in enumerate(map(str.strip, header), 1):
        names.append(f"column {number}" if cell in taken else cell)
        taken.add(cell)
    layout = Layout(names, columns)
    records = [dict(zip(layout.headers, cells, strict=False)) for cells in sample]
    _check_text(layout, records, source)
    if columns.labelled and not (layout.labels or layout.catchphrases or layout.cites):
        raise layout.ask_for("labels", "column")
    if not sample:
        raise InputError("the table has a header and no rows. Check that it was saved whole.", code="empty")
    if layout.labels:
        layout.commas = not any(re.search("[;|\n]", record.get(layout.labels, "").strip()) for record in records)
    for name in (*layout.dates, *layout.published):
        layout.day_first[name] = puts_day_first(record.get(name, "").strip() for record in records)
    return layout


def _check_text(layout: Layout, records: Sequence[dict[str, str]], source: Source) -> None:
    """Refuse a table whose text cannot be told, or is a column of paths."""
    paths = [] if layout.path or layout.missing else layout.path_columns(records[:HEADER_ROWS])
    if mistaken := next((name for name in paths if name in layout.texts), None):
        raise paths_as_text(mistaken, next(filter(None, (record.get(mistaken) for record in records))))
    advice = f'To read the files, give --path-column "{paths[0]}".' if paths else ""
    if not layout.can_read(records):
        error = layout.ask_for("text", "column")
        raise InputError(error.cause, f"{error.remedy} {advice}".strip(), code=error.code)
    if paths and not layout.texts:
        log.warning("%s: has no text column, so only titles and summaries are used. %s", source, advice)
