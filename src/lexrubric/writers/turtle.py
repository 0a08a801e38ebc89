"""RDF in Turtle: Dublin Core for every document, and ELI as well for EU legislation."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lexrubric.document import Headnote, Result
from lexrubric.writers.escaping import one_line, printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.links import DistinctNames, area_iri, celex_of, concept_iri, document_iri

_PREFIXES = """\
@prefix dcat: <http://www.w3.org/ns/dcat#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix dqv: <http://www.w3.org/ns/dqv#> .
@prefix eli: <http://data.europa.eu/eli/ontology#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
_CASE_LAW = r"[68]|E\d{4}[JOP]"  # in CELEX: the EU, national and EFTA courts. ELI covers all else


def write_turtle(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    stream.write(_PREFIXES.encode())
    distinct = DistinctNames()
    for result in outcomes:
        if isinstance(result, Result):
            subject = document_iri(result.document.id, result.document.identifier, distinct)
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
    if document.court:
        yield f"dct:creator [ dct:title {_literal(document.court)} ]"
    if document.citation:
        yield f"dct:bibliographicCitation {_literal(document.citation)}"
    if result.certainty is not None:
        measurement = f"dqv:isMeasurementOf <urn:lexrubric:certainty> ; dqv:value {result.certainty:.4f}"
        yield f"dqv:hasQualityMeasurement [ {measurement} ]"
    celex = celex_of(document.id, document.identifier)
    is_legislation = (celex and not re.match(_CASE_LAW, celex)) or "/eli/" in document.id
    for concept in result.concepts or ():
        for predicate in ("dct:subject", "eli:is_about") if is_legislation else ("dct:subject",):
            yield f"{predicate} <{concept_iri(concept.id, concept.uri)}>"
    for catchphrase in result.catchphrases or ():
        yield f"dcat:keyword {_literal(catchphrase.phrase, document.lang)}"
    for match in result.matches or ():
        yield f"dct:relation <{document_iri(match.id)}>"
    if result.headnote:
        yield from _of_headnote(result.headnote, document.lang)


def _of_headnote(headnote: Headnote, lang: str | None) -> Iterator[str]:
    yield from (f"dct:subject <{area_iri(area.id)}>" for area in headnote.areas)
    for predicate, passage in (("dct:description", headnote.issue), ("dct:abstract", headnote.outcome)):
        if passage:
            yield f"{predicate} {_literal(one_line(passage.text), lang)}"
    for act in headnote.legislation:
        parts = [f"dct:hasPart [ dct:title {_literal(provision)} ]" for provision in act.provisions]
        yield f"dct:references [ {' ; '.join([f'dct:title {_literal(act.name)}', *parts])} ]"
    for case in headnote.cases:
        name = [f"dct:title {_literal(case.name)}"] if case.name else []
        citations = [f"dct:bibliographicCitation {_literal(citation)}" for citation in case.citations]
        yield f"dct:references [ {' ; '.join([*name, *citations])} ]"


def _literal(text: str, lang: str | None = None) -> str:
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"@{lang}' if lang and re.fullmatch("[a-zA-Z]{2,3}", lang) else f'"{escaped}"'
