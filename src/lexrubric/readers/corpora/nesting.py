"""Records with keys, from JSON or Python, and finding them inside the wrappers that downloads put around them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from lexrubric.document import Document, Failure, Source
from lexrubric.readers.corpora.records import Layout, Record
from lexrubric.readers.corpora.rows import Row, Table
from lexrubric.readers.origin import Columns

_DEPTH = 5  # of keys within keys
# An object with one of these keys is a value with some remarks, as in SPARQL results, JSON-LD and WordPress.
_VALUE_KEYS = ("value", "@value", "rendered", "#text")
_RESULT_KEYS = ("results", "hits", "records", "docs", "documents")
_ANNIF_KEYS = {"document_id", "metadata", "subjects"}  # of a record whose metadata stands in for its text


class KeyedRecords:
    def __init__(self, columns: Columns) -> None:
        self._columns, self._keep = columns, columns.keep
        self._layout = lru_cache(maxsize=64)(partial(Layout, columns=columns))

    def __reduce__(self) -> tuple[Any, ...]:
        return KeyedRecords, (self._columns,)

    def documents(self, value: Any, id: str, source: Source, *, whole_file: bool) -> Iterator[Document | Failure]:
        """The document that `value` is, or those that it wraps, which are numbered below its id."""
        records = value if whole_file and isinstance(value, list) else self._wrapped_in(value)
        if records is None:
            yield self.document(value, id, source)
            return
        for number, record in enumerate(records, 1):
            own_id, place = f"{id}:{number}", source.at(f"record {number}")
            if records is value and (page := self._wrapped_in(record)):  # a list of a download's pages
                yield from self.documents(page, own_id, place, whole_file=True)
            else:
                yield self.document(record, own_id, place)

    def document(self, record: Any, id: str, source: Source) -> Document | Failure:
        if type(record) is not dict:
            return Failure(id, source, 'not a JSON object. Write it as {"text": "..."}.', "bad-record")
        if self._keep:
            source = Row.keeping(source, Table(tuple(record)), record.values())
        if type(metadata := record.get("metadata")) is dict:  # where Annif keeps the title
            record = metadata | record
            if not self._layout(tuple(record)).texts and record.keys() - metadata.keys() <= _ANNIF_KEYS:
                record["text"] = [part for key, part in metadata.items() if key != "title" and _is_prose(part)]
        layout = self._layout(tuple(record))
        if not self._is_plain(record, layout):
            record = self._flattened(record)
            layout = self._layout(tuple(record))
            if not layout.can_read([record]):
                return Failure.of(layout.ask_for("text", "key"), id, source)
        return layout.document(record, id, source)

    def _is_plain(self, record: Record, layout: Layout) -> bool:
        """Whether its text stands at its top, as nearly all records have it."""
        key = layout.path or next(iter(layout.texts), None)
        return (
            key is not None
            and not layout.missing
            and not (_holds_objects(record[key]) or type(record.get(layout.title)) is dict)
        )

    def _has_content(self, record: Any) -> bool:
        """Whether it has a text, or at least a title, at any depth."""
        if type(record) is not dict:
            return False
        layout = self._layout(tuple(self._flattened(record)))
        return not layout.missing and bool(layout.texts or layout.path or layout.title or layout.summaries)

    def _wrapped_in(self, value: Any) -> list[Any] | None:
        """The records below the keys of `value`, or None if `value` is a record itself."""
        if type(value) is not dict or self._is_plain(value, self._layout(tuple(value))):
            return None
        if table := _pandas_records(value):
            return table
        own = self._layout(tuple(value))
        found: list[list[Any]] = []
        for holder in _objects_in(value):
            lists = [inner for key, inner in holder.items() if type(inner) is list and inner and key != "included"]
            if len(holder) > 1 and all(type(inner) is dict for inner in holder.values()):  # records under their ids
                lists += [[{"id": key, **inner} for key, inner in holder.items()]] * _are_alike(*holder.values())
            if lists := [records for records in lists if any(map(self._has_content, records[:5]))]:
                found.append(_with_its_like(max(lists, key=len), lists))
        records = max(found, key=len, default=None)
        is_named_so = any(type(value.get(key)) is list for key in _RESULT_KEYS) and not own.id
        if records and (own.id or own.title) and not is_named_so and not self._are_documents(records):
            return None
        return records

    def _are_documents(self, records: list[Any]) -> bool:
        """Below an id or a title, a list may be a download's results, or else a document's own sections or files."""
        layouts = [self._layout(tuple(self._flattened(record))) for record in records[:5] if type(record) is dict]
        return any((layout.id and layout.title) or layout.dates or layout.identifier for layout in layouts)

    def _flattened(self, record: Record) -> dict[str, Any]:
        """The record with the keys of the object that holds its text lifted to the top, and all others as "a.b"."""
        objects = [{key: _value(inner) for key, inner in one.items()} for one in _objects_in(record)]
        layouts = [self._layout(tuple(one)) for one in objects]
        with_text = (
            one
            for one, layout in zip(objects, layouts, strict=True)
            if (keys := [layout.path] if layout.path else layout.texts) and not _holds_objects(one[keys[0]])
        )
        with_title = (one for one, layout in zip(objects, layouts, strict=True) if layout.title)
        inner = next(with_text, None) or next(with_title, {})
        flat = {key: value for key, value in objects[0].items() if type(value) is not dict} | dict(_dotted(record))
        flat |= {key: value for key, value in inner.items() if value is not None}
        layout = self._layout(tuple(flat))
        if layout.texts and not _holds_objects(flat[layout.texts[0]]):
            return flat
        sections = [text for one in objects for value in one.values() for text in self._sections(value)]
        return flat | {next(iter(layout.texts), "text"): sections} if sections else flat

    def _sections(self, value: Any, depth: int = _DEPTH) -> Iterator[str]:
        """The texts in a list of objects, such as a judgment's opinions or an act's articles."""
        for section in value if type(value) is list and depth else ():
            if type(section) is dict:
                layout = self._layout(tuple(section))
                if layout.texts:
                    texts = (section[key] for key in (layout.title, *layout.texts) if key)
                    yield from (text for text in texts if isinstance(text, str))
                for inner in section.values():
                    yield from self._sections(inner, depth - 1)


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and value.count(" ") > 2


def _holds_objects(value: Any) -> bool:
    return type(value) is dict or (type(value) is list and bool(value) and type(value[0]) is dict)


def _objects_in(record: Record) -> list[Record]:
    """The record and the objects below its keys, nearest first."""
    found, level = [], [record]
    for _ in range(_DEPTH):
        found += level
        level = [inner for one in level for inner in one.values() if type(inner) is dict]
    return found


def _value(value: Any) -> Any:
    """The plain value in a wrapper such as {"value": "..."}, or in a map of languages that has only one."""
    if type(value) is dict:
        if key := next((key for key in _VALUE_KEYS if key in value), None):
            return value[key]
        if len(value) == 1 and len(key := next(iter(value))) in (2, 3) and key != "id":
            return value[key]
    return value


def _dotted(record: Record, prefix: str = "", depth: int = _DEPTH) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if type(value) is dict and depth:
            yield from _dotted(value, f"{prefix}{key}.", depth - 1)
        elif prefix:
            yield f"{prefix}{key}", value


def _with_its_like(longest: list[Any], lists: list[list[Any]]) -> list[Any]:
    """A download may group its records, by year or by kind, in lists side by side."""
    if type(model := longest[0]) is not dict:
        return longest
    alike = (one for one in lists if one is longest or (type(one[0]) is dict and _are_alike(model, one[0])))
    return [record for one in alike for record in one]


def _are_alike(first: Record, *others: Record) -> bool:
    return all(2 * len(first.keys() & other.keys()) > len(first) for other in others)


def _pandas_records(value: Record) -> list[Any] | None:
    """A table as pandas writes it, by columns (its default) or as a header and rows."""
    header, rows = value.get("columns"), value.get("data") or value.get("rows")
    if type(header) is list and type(rows) is list and all(type(row) is list for row in rows):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows]
    columns = list(value.values())
    numbered = all(type(column) is dict and column and all(map(str.isdecimal, column)) for column in columns)
    if columns and numbered and not any(type(cell) is dict for cell in columns[0].values()):
        return [{name: column.get(row) for name, column in value.items()} for row in columns[0]]
    return None
