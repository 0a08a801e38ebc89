"""Telling when two documents are the same one, so that no split has it on both sides."""

from collections.abc import Sequence

import numpy as np
import xxhash

from lexrubric.document import Document

_OPENING = 3000  # characters


def fingerprints(documents: Sequence[Document]) -> np.ndarray:
    """A hash of each document's wording, whatever its id, case and spacing."""
    return np.array([_fingerprint(document) for document in documents], np.uint64)


def _fingerprint(document: Document) -> int:
    text = (document.text or document.title).strip()
    ends = text if len(text) <= 2 * _OPENING else text[:_OPENING] + text[-_OPENING:]
    return xxhash.xxh3_64_intdigest(ends.encode("utf-8", "replace").lower().translate(None, b" \t\r\n"))


def families(documents: Sequence[Document], prints: np.ndarray) -> np.ndarray:
    """A number for each document, shared with its duplicates (one wording) and translations (one id)."""
    leaders = list(range(len(documents)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            number = leaders[number]
        return number

    first_with: dict[str | int, int] = {}
    for number, (document, wording) in enumerate(zip(documents, prints.tolist(), strict=True)):
        for mark in filter(None, (wording, document.id, document.identifier)):
            one, other = leader(first_with.setdefault(mark, number)), leader(number)
            leaders[max(one, other)] = min(one, other)
    return np.array([leader(number) for number in range(len(documents))], np.int64)
