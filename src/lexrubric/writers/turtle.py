"""RDF in Turtle: Dublin Core for every document, and ELI as well for EU legislation."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lexrubric.document import Result
from lexrubric.writers.escaping import printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.links import celex_of, concept_iri, document_iri

_PREFIXES = """\
@prefix dcat: <http://www.w3.org/ns/dcat#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix eli: <http://data.europa.eu/eli/ontology#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def write_turtle(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    stream.write(_PREFIXES.encode())
    for result in outcomes:
        if isinstance(result, Result):
            subject = document_iri(result.document.id, result.document.identifier)
            stream.write((f"\n<{subject}>\n    " + " ;\n    ".join(_statements(result)) + " .\n").encode())


def _statements(result: Result) -> Iterator[str]:
    document = result.document
    for name in dict.fromkeys([document.id, document.identifier or document.id]):
        yield f"dct:identifier {_literal(name)}"
    if document.title:
        yield f"dct:title {_literal(document.title, document.lang)}"
    if document.lang:
        yield f"dct:language {_literal(document.lang)}"
    if document.date:
        datatype = {4: "^^xsd:gYear", 10: "^^xsd:date"}.get(len(document.date), "")
        yield f"dct:date {_literal(document.date)}{datatype}"
    # ELI describes legislation, which is in the first sectors of CELEX; it does not cover case law.
    is_legislation = (celex_of(document.id, document.identifier) or "-")[0] in "01234" or "/eli/" in document.id
    for concept in result.concepts or ():
        for predicate in ("dct:subject", "eli:is_about") if is_legislation else ("dct:subject",):
            yield f"{predicate} <{concept_iri(concept.id, concept.uri)}>"
    for catchphrase in result.catchphrases or ():
        yield f"dcat:keyword {_literal(catchphrase.phrase, document.lang)}"
    for match in result.matches or ():
        yield f"dct:relation <{document_iri(match.id)}>"


def _literal(text: str, lang: str | None = None) -> str:
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"@{lang}' if lang and re.fullmatch("[a-zA-Z]{2,3}", lang) else f'"{escaped}"'
