"""Which documents go into an index: those that are new or have changed, and whose ids are their own."""

import os
from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import xxhash

from lexrubric.document import Document, Failure, Source
from lexrubric.precedents.catalogue import is_own_file
from lexrubric.precedents.index import Index
from lexrubric.precedents.writer import Held, Writer
from lexrubric.readers.corpora.identity import Recogniser, is_line_id
from lexrubric.readers.origin import storable
from lexrubric.text.language import with_detected_language

_STANDARD_INPUT = "standard input"


class Admitted(NamedTuple):
    document: Document
    key: int
    origin: str
    checksum: str
    replaces: int | None = None  # a key


class Gate:
    """Decides which documents go in, and keeps count."""

    def __init__(self, writer: Writer, tagged_by: str, replace: bool, on_failure: Callable[[Failure], None]) -> None:
        self._writer, self._tagged_by, self._replace, self._on_failure = writer, tagged_by, replace, on_failure
        self._seen: dict[str, dict[str | None, tuple[str, str]]] = {}  # by id and language: the source and checksum
        self._claimed: set[int] = set()
        self._absolute = lru_cache(maxsize=64)(os.path.realpath)
        self._records: dict[str, dict[str, str]] = {}  # by origin, the checksums of records that had no id
        for id, (held, *_) in writer.held.items():
            if is_line_id(id, held.origin):
                self._records.setdefault(held.origin, {})[id] = held.checksum
        self.counts: Counter[str] = Counter()
        self.failures: list[Failure] = []
        self.doubles: list[int] = []  # the keys of records that the first release indexed twice

    def admitted(self, items: Iterable[Document | Failure]) -> Iterator[Admitted]:
        folder = storable(os.path.realpath(self._writer.folder))
        for origin, group in groupby(items, lambda item: self._origin(Source.of(item.source))):
            if origin.startswith(folder) and is_own_file(origin[len(folder) + 1 :]):
                continue  # the index lies in the folder that is being indexed
            for item in self._with_lasting_ids(group, origin):
                outcome = item if isinstance(item, Failure) else self._judge(item, origin)
                if isinstance(outcome, Failure):
                    self.failures.append(outcome)
                    self._on_failure(outcome)
                elif outcome:
                    yield outcome

    def _origin(self, source: Source) -> str:
        """The file that a document came from, wherever the command was run."""
        return storable(self._absolute(source.name) if source.file else source.name)

    def _with_lasting_ids(self, items: Iterable[Document | Failure], origin: str) -> Iterator[Document | Failure]:
        """A record with no id is named after its line, and keeps that name when lines above it come or go."""
        recogniser = None
        for item in items:
            if isinstance(item, Failure) or not Source.of(item.source).file or not is_line_id(item.id, item.source):
                yield item
                continue
            recogniser = recogniser or self._recogniser(origin)
            if record := recogniser.add(item, _checksum(item)):
                yield record
        if recogniser:
            yield from recogniser.finish()
            self.doubles += [held.key for id in recogniser.copies() for held in self._writer.held[id]]

    def _recogniser(self, origin: str) -> Recogniser:
        index = cache(lambda: Index(self._writer.folder))
        taken = ChainMap[str, object](self._writer.held, self._seen)  # type: ignore[arg-type]
        return Recogniser(self._records.get(origin, {}), lambda id: index().document(id) or Document(""), taken)

    def _judge(self, document: Document, origin: str) -> Admitted | Failure | None:
        checksum = _checksum(document)
        document = with_detected_language(replace(document, id=storable(document.id)))
        id, lang = document.id, document.lang
        if not id:
            return Failure(id, document.source, "a document needs an id to be indexed. Give it one.", "no-id")
        seen = self._seen.setdefault(id, {})
        if first := next((seen[other] for other in seen if other == lang or None in (other, lang)), None):
            cause = f"the id {id!r} is also that of {first[0] or 'an earlier document'}, which came first. "
            remedy = "Remove this copy." if first[1] == checksum else "Give this one another id."
            return Failure(id, document.source, cause + remedy, "duplicate-id")
        seen[lang] = document.source, checksum
        if held := self._earlier_form(document, origin, checksum):
            self._claimed.add(held.key)
            if held.checksum == checksum:
                origin = origin if self._replace else held.origin
                # Without models nothing is gained by indexing it again, and its tags would be lost.
                if origin == held.origin and self._tagged_by in ("", held.tagged_by):
                    self.counts["unchanged"] += 1
                    return None
            elif not self._replace and (origin != held.origin or origin.startswith(_STANDARD_INPUT)):
                cause = f"the index has another document with the id {id!r}, from {held.origin or 'Python'}."
                remedy = "Give this one another id, or use --replace."
                return Failure(id, document.source, f"{cause} {remedy}", "duplicate-id", remedy)
        self.counts["updated" if held else "added"] += 1
        return Admitted(document, self._writer.new_key(), origin, checksum, held and held.key)

    def _earlier_form(self, document: Document, origin: str, checksum: str) -> Held | None:
        """The stored document that this one would replace. One in another language is a version, and stays."""
        free = [held for held in self._writer.held.get(document.id, ()) if held.key not in self._claimed]
        same = [held for held in free if held.checksum == checksum or held.lang == document.lang]
        unknown = [held for held in free if None in (held.lang, document.lang)]
        # A file of one document cannot hold two versions of it.
        source = Source.of(document.source)
        rewritten = [held for held in free if held.origin == origin and source.file and not source.place]
        return next(iter(same + unknown + rewritten), None)


def _checksum(document: Document) -> str:
    details = (document.title, document.date, document.identifier, document.labels, document.catchphrases)
    more = ascii((document.court, document.citation)) if document.court or document.citation else ""
    return xxhash.xxh3_128_hexdigest(f"{details!a}{more}{document.text}".encode("utf-8", "surrogatepass"))
