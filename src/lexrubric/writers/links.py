"""The addresses by which catalogues know a document."""

import re
from urllib.parse import quote

from lexrubric.readers.metadata.identifiers import CELEX

_RESOURCE = "http://publications.europa.eu/resource"


def celex_of(id: str, identifier: str | None = None) -> str | None:
    return next((name for name in (id, identifier) if name and re.fullmatch(CELEX, name)), None)


def document_iri(id: str, identifier: str | None = None) -> str:
    """The Publications Office's address for an EU document, the id if it is an address, else a URN of the id."""
    if re.match(r"(?:https?://|urn:)\S+$", id):
        return as_iri(id)
    if celex := celex_of(id, identifier):
        return f"{_RESOURCE}/celex/{quote(celex)}"
    if ecli := next((name for name in (id, identifier) if name and name.startswith("ECLI:EU:")), None):
        return f"{_RESOURCE}/ecli/{quote(ecli, safe='')}"
    return f"urn:lexrubric:document:{quote(id, safe='/:')}"


def as_iri(uri: str) -> str:
    """With the characters escaped that would end it early in Turtle."""
    return re.sub(r'[\x00-\x20\x7f-\x9f<>"{}|^`\\]', lambda match: quote(match[0]), uri)


def concept_iri(id: str, uri: str) -> str:
    return as_iri(uri) if re.match(r"[a-zA-Z][\w+.-]*:", uri) else f"urn:lexrubric:concept:{quote(id)}"


def vocabulary_code(thesaurus: str | None) -> str:
    """The thesaurus's name without its version, as catalogues abbreviate it: "eurovoc"."""
    return name[0].lower() if (name := re.match(r"[A-Za-z][A-Za-z0-9-]*", thesaurus or "")) else "local"
