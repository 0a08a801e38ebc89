"""Corpora in JSON Lines, ours or Annif's, and JSON files of one record or a list."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import IO, Any

import orjson

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.messages import log
from lexrubric.readers import limits
from lexrubric.readers.corpora.records import Layout
from lexrubric.readers.decoding import decode, text_lines
from lexrubric.readers.origin import Columns, Origin


def read_json(
    stream: IO[bytes], head: str, encoding: str, origin: Origin, columns: Columns
) -> Iterator[Document | Failure]:
    records = _Records(columns)
    if not _is_one_value(head.lstrip(), origin.id):
        plain = encoding == "utf-8" and ("\n" in head or "\r" not in head)
        lines = iter(partial(stream.readline, limits.FILE_BYTES), b"") if plain else text_lines(stream, encoding)
        yield from _read_lines(lines, origin, records)
        return
    try:
        value = orjson.loads(decode(limits.read_whole(stream)))
    except orjson.JSONDecodeError as error:
        raise InputError(f"not valid JSON at line {error.lineno}. Mend it, or write one record a line.") from error
    if not isinstance(value, list):
        yield records.document(value, origin.id, origin.source)
        return
    for number, record in enumerate(value, 1):
        yield records.document(record, f"{origin.id}:{number}", f"{origin.source}, record {number}")


def _is_one_value(head: str, name: str) -> bool:
    first, _, rest = head.partition("\n")
    if rest.startswith("{") and first.strip() != "[" and not first.rstrip().endswith("},"):
        return False
    if head.startswith("[") or not rest.strip():
        return head.startswith("[") or (name.lower().endswith(".json") and first.rstrip().endswith("}"))
    return first.startswith("{") and not first.rstrip().endswith("}") and ".jsonl" not in name.lower()


def _read_lines(lines: Iterable[Any], origin: Origin, records: "_Records") -> Iterator[Document | Failure]:
    name, place, found = origin.id, origin.source, False
    blanks, first_blank = 0, ""
    for number, line in enumerate(lines, 1):
        source = f"{place}, line {number}"
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            if len(line) >= limits.FILE_BYTES:
                raise limits.too_large(f"line {number} is longer") from None
            try:
                if (record := _lenient(line)) is None:
                    blanks, first_blank = blanks + 1, first_blank or source
                    continue
            except InputError as error:
                record = error
        found = True
        yield records.document(record, f"{name}:{number}", source)
    if not found:
        raise InputError("holds no records. Check that it was saved whole.")
    if blanks:
        more = f", like {blanks - 1} more" if blanks > 1 else ""
        log.warning("%s: blank%s, and skipped. Remove blank lines to end this message.", first_blank, more)


def _lenient(line: bytes | str) -> Any:
    """What other programs write and orjson refuses: a byte-order mark, a code page, NaN, half a surrogate pair."""
    import json

    try:
        text = line if isinstance(line, str) else decode(line)
        if not text.strip():
            return None
        record = json.loads(text, strict=False, parse_constant=lambda _: None)
        return orjson.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise InputError("not valid JSON. Mend or remove the line.") from error


class _Records:
    def __init__(self, columns: Columns) -> None:
        self._layout = lru_cache(maxsize=64)(partial(Layout, columns=columns))

    def document(self, record: Any, id: str, source: str) -> Document | Failure:
        if type(record) is not dict:
            cause = record if isinstance(record, InputError) else 'not a JSON object. Write it as {"text": "..."}.'
            return Failure(id, source, str(cause))
        if type(metadata := record.get("metadata")) is dict:  # where Annif keeps the title
            record = metadata | record
        layout = self._layout(tuple(record))
        if layout.missing or not (layout.texts or layout.has_titles_alone([record])):
            return Failure(id, source, str(layout.ask_for("text", "key")))
        return layout.document(record, id, source)
