"""Corpora in JSON Lines."""

from collections.abc import Iterable, Iterator

import orjson

from lexrubric.document import Document, Failure


def read_jsonl(lines: Iterable[bytes], name: str) -> Iterator[Document | Failure]:
    for number, line in enumerate(lines, 1):
        source = f"{name}, line {number}"
        try:
            record = orjson.loads(line)
        except ValueError:
            yield Failure(source, source, "not valid JSON. Mend or remove the line.")
            continue
        yield Document(
            text=record.get("text", ""),
            title=record.get("title", ""),
            id=record.get("id", source),
            lang=record.get("lang"),
            date=str(record["year"]) if "year" in record else None,
            labels=tuple(record.get("labels", ())),
            catchphrases=tuple(record.get("catchphrases", ())),
            cites=tuple(record.get("cites", ())),
            source=source,
        )
