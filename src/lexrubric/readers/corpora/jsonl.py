"""Corpora in JSON Lines, ours or Annif's, and JSON files of one record or many."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any

import orjson

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.messages import log
from lexrubric.readers import limits
from lexrubric.readers.corpora.nesting import KeyedRecords
from lexrubric.readers.decoding import decode, text_lines
from lexrubric.readers.origin import Columns, Origin


def read_json(
    stream: IO[bytes], head: str, encoding: str, origin: Origin, columns: Columns
) -> Iterator[Document | Failure]:
    records = KeyedRecords(columns)
    if not _is_one_value(head.lstrip(), origin.id):
        plain = encoding == "utf-8" and ("\n" in head or "\r" not in head)
        lines = iter(partial(stream.readline, limits.FILE_BYTES), b"") if plain else text_lines(stream, encoding)
        yield from _read_lines(lines, origin, records)
        return
    text = decode(limits.read_whole(stream))
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        value = _lenient(text, f"not valid JSON at line {error.lineno}. Mend it, or write one record a line.")
    if value == []:
        raise _no_records()
    yield from records.documents(value, origin.id, origin.source, whole_file=True)


def _is_one_value(head: str, name: str) -> bool:
    first, _, rest = head.partition("\n")
    if rest.startswith('{"') and first.strip() != "[" and not first.rstrip().endswith(("},", "[")):
        return False
    if name.lower().endswith(".json") and not head.startswith("{"):
        return True
    if head.startswith("[") or not rest.strip():
        return head.startswith("[") or (name.lower().endswith(".json") and first.rstrip().endswith("}"))
    return first.startswith("{") and not first.rstrip().endswith("}") and ".jsonl" not in name.lower()


def _read_lines(lines: Iterable[Any], origin: Origin, records: KeyedRecords) -> Iterator[Document | Failure]:
    name, place, found = origin.id, origin.source, False
    blanks, first_blank = 0, ""
    for number, line in enumerate(lines, 1):
        id, source = f"{name}:{number}", place.at(f"line {number}")
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            if len(line) >= limits.FILE_BYTES:
                raise limits.too_large(f"line {number} is longer") from None
            try:
                if not (text := line if isinstance(line, str) else decode(line)).strip():
                    blanks, first_blank = blanks + 1, first_blank or source
                    continue
                record = _lenient(text, "not valid JSON. Mend or remove the line.")
            except InputError as error:
                found = True
                yield Failure.of(error, id, source)
                continue
        found = True
        yield from records.documents(record, id, source, whole_file=False)
    if not found:
        raise _no_records()
    if blanks:
        more = f", like {blanks - 1} more" if blanks > 1 else ""
        log.warning("%s: blank%s, and skipped. Remove blank lines to end this message.", first_blank, more)


def _lenient(text: str, refusal: str) -> Any:
    """What other programs write and orjson refuses: NaN, raw control characters, half a surrogate pair."""
    import json

    try:
        record = json.loads(text, strict=False, parse_constant=lambda _: None)
        return orjson.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise InputError(refusal, code="bad-record") from error


def _no_records() -> InputError:
    return InputError("holds no records. Check that it was saved whole.", code="empty")
