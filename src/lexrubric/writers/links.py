"""The addresses by which catalogues know a document."""

import heapq
import re
from array import array
from bisect import bisect_left
from urllib.parse import quote

from lexrubric.readers.metadata.identifiers import CELEX

_RESOURCE = "http://publications.europa.eu/resource"
_RECENT_NAMES = 50_000


def celex_of(id: str, identifier: str | None = None) -> str | None:
    return next((name for name in (id, identifier) if name and re.fullmatch(CELEX, name)), None)


def document_iri(id: str, identifier: str | None = None, distinct: "DistinctNames | None" = None) -> str:
    """The Publications Office's address for an EU document, the id if it is an address, else a URN of the id.

    Only the last is made `distinct`: two files with one public address are the same act.
    """
    if re.match(r"(?:https?://|urn:)\S+$", id):
        return as_iri(id)
    if celex := celex_of(id, identifier):
        return f"{_RESOURCE}/celex/{quote(celex, safe='')}"
    if ecli := next((name for name in (id, identifier) if name and name.startswith("ECLI:EU:")), None):
        return f"{_RESOURCE}/ecli/{quote(ecli, safe='')}"
    return f"urn:lexrubric:document:{quote(distinct.name(id) if distinct else id, safe='/:')}"


def as_iri(uri: str) -> str:
    """With the characters escaped that would end it early in Turtle."""
    return re.sub(r'[\x00-\x20\x7f-\x9f<>"{}|^`\\]', lambda match: quote(match[0]), uri)


def concept_iri(id: str, uri: str) -> str:
    return as_iri(uri) if re.match(r"[a-zA-Z][\w+.-]*:", uri) else f"urn:lexrubric:concept:{quote(id)}"


def area_iri(id: str) -> str:
    return f"urn:lexrubric:area:{quote(id)}"


def vocabulary_code(thesaurus: str | None) -> str:
    """The thesaurus's name without its version, as catalogues abbreviate it: "eurovoc"."""
    return name[0].lower() if (name := re.match(r"[A-Za-z][A-Za-z0-9-]*", thesaurus or "")) else "local"


class DistinctNames:
    """Tells apart the documents of one export that have the same id: the second "act.txt" becomes "act.txt~2"."""

    def __init__(self) -> None:
        self._recent: set[int] = set()
        self._older = array("q")  # sorted hashes, which take a tenth of the memory of a set
        self._numbers: dict[str, int] = {}  # the last one given to each id that came again

    def name(self, id: str) -> str:
        name = id
        while self._has(key := hash(name)):
            self._numbers[id] = self._numbers.get(id, 1) + 1
            name = f"{id}~{self._numbers[id]}"
        self._recent.add(key)
        if len(self._recent) > max(_RECENT_NAMES, len(self._older) // 16):
            self._older = array("q", heapq.merge(self._older, sorted(self._recent)))
            self._recent.clear()
        return name

    def _has(self, key: int) -> bool:
        at = bisect_left(self._older, key)
        return key in self._recent or key in self._older[at : at + 1]
