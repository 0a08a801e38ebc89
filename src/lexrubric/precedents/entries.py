"""From documents to what an index stores of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.parallel import bundles, thread_map
from lexrubric.precedents import writer
from lexrubric.precedents.admission import Admitted
from lexrubric.precedents.catalogue import Tag, pack_text
from lexrubric.precedents.links import references_of
from lexrubric.precedents.postings import count_terms
from lexrubric.precedents.terms import searched_text
from lexrubric.precedents.writer import Details, Entry, Row, Writer
from lexrubric.readers.metadata.completion import completed
from lexrubric.readers.origin import storable
from lexrubric.text.analyzer import Analyzer

_CHUNK_DOCUMENTS = 128
_CHUNK_CHARACTERS = 600_000

Tagging = Callable[[Sequence[Admitted], Sequence[Document]], Sequence[tuple[str, Sequence[Tag]]]]
"""For each document, the name of the models that tagged it, and its tags."""


class _Prepared(NamedTuple):
    entries: list[Entry]
    postings: list[np.ndarray]
    replaced: list[int]  # the keys of the earlier versions


def add_all(to: Writer, admitted: Iterable[Admitted], tagging: Tagging, jobs: int | None) -> None:
    """Batches are committed as they fill, so a run that is stopped and repeated goes on where it was."""
    chunks = bundles(admitted, lambda one: len(one.document.text), size=_CHUNK_CHARACTERS, count=_CHUNK_DOCUMENTS)
    for batch in _batches(thread_map(lambda chunk: _prepared(to.analyzer, chunk, tagging), chunks, jobs)):
        to.commit(*batch)


def _prepared(analyzer: Analyzer, chunk: Sequence[Admitted], tagging: Tagging) -> _Prepared:
    documents = [completed(one.document) for one in chunk]
    postings = []
    sizes: dict[int, tuple[int, int]] = {}
    for lang in dict.fromkeys(document.lang for document in documents):
        texts = {one.key: searched_text(d) for one, d in zip(chunk, documents, strict=True) if d.lang == lang}
        counted = count_terms(analyzer, list(texts.values()), lang, list(texts))
        postings.append(counted.postings)
        sizes |= dict(zip(texts, zip(counted.words, counted.terms, strict=True), strict=True))
    entries = []
    for one, document, (tagged_by, tags) in zip(chunk, documents, tagging(chunk, documents), strict=True):
        named = storable(document.title), document.date, document.identifier
        row = Row(one.key, document.id, one.origin, one.checksum, tagged_by, *named, *sizes[one.key])
        details = Details(document.identifier or document.id, document.lang, document.court, document.citation)
        entries.append(Entry(row, details, references_of(document), pack_text(document.text), tags))
    return _Prepared(entries, postings, [one.replaces for one in chunk if one.replaces])


def _batches(prepared: Iterable[_Prepared]) -> Iterator[_Prepared]:
    batch = _Prepared([], [], [])
    for more in prepared:
        batch.entries.extend(more.entries)
        batch.postings.extend(more.postings)
        batch.replaced.extend(more.replaced)
        if sum(map(len, batch.postings)) >= writer.SEGMENT_POSTINGS:
            yield batch
            batch = _Prepared([], [], [])
    if batch.entries:
        yield batch
