"""MARC 21 in XML: a brief bibliographic record for each document, with the provenance of every generated field."""

import datetime
from collections.abc import Iterator
from operator import itemgetter
from typing import BinaryIO

from lexrubric.document import Document, Result
from lexrubric.text.language_codes import library_code
from lexrubric.writers.escaping import markup_line
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.links import DistinctNames, vocabulary_code

# A new record of a printed monograph, in Unicode, at the abbreviated level.
_LEADER = "00000nam a22000003u 4500"

Subfields = list[tuple[str, str]]


def write_marcxml(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    today, distinct = datetime.date.today(), DistinctNames()
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<collection xmlns="http://www.loc.gov/MARC21/slim">\n')
    for result in outcomes:
        if isinstance(result, Result):
            fields = "".join(f"    {field}\n" for field in _fields(result, distinct.name(result.document.id), today))
            stream.write(f"  <record>\n{fields}  </record>\n".encode())
    stream.write(b"</collection>\n")


def _fields(result: Result, control_number: str, today: datetime.date) -> Iterator[str]:
    document = result.document
    yield f"<leader>{_LEADER}</leader>"
    yield f'<controlfield tag="001">{markup_line(control_number)}</controlfield>'
    yield f'<controlfield tag="008">{_fixed_data(document, today)}</controlfield>'
    if document.identifier:
        yield _field("024", "8 ", [("a", document.identifier)])
    if document.court:
        yield _field("110", "2 ", [("a", document.court)])
    yield _field("245", "10" if document.court else "00", [("a", document.title or f"[{document.id}]")])
    generated = list(enumerate(sorted(_generated(result), key=itemgetter(0)), 1))
    fields = [(tag, indicators, [("8", f"{link}\\p"), *rest]) for link, (tag, indicators, rest, _) in generated]
    if document.citation:
        fields.append(("524", "  ", [("a", document.citation)]))
    if result.certainty is not None:
        fields.append(("590", "  ", [("a", f"Certainty of the subject terms: {result.certainty:.2f}")]))
    yield from (_field(*field) for field in sorted(fields, key=lambda field: field[0]))
    process = f"lexrubric {result.model or ''}"
    generation = "1 " if result.reviewed else "0 "  # partly or fully by machine
    for link, (*_, score) in generated:
        confidence = "" if score is None else f"{score:.2f}"
        yield _field(
            "883", generation, [("8", f"{link}\\p"), ("a", process), ("c", confidence), ("d", f"{today:%Y%m%d}")]
        )


def _generated(result: Result) -> Iterator[tuple[str, str, Subfields, float | None]]:
    for concept in result.concepts or ():
        subfields = [("a", concept.label or concept.id), ("0", concept.uri), ("2", vocabulary_code(result.thesaurus))]
        yield "650", " 7", subfields, concept.score
    for catchphrase in result.catchphrases or ():
        yield "653", "  ", [("a", catchphrase.phrase)], catchphrase.score
    for match in result.matches or ():
        yield "787", "08", [("i", "Similar case:"), ("t", match.title), ("o", match.id)], match.score
    if headnote := result.headnote:
        for name, passage in (("Issue", headnote.issue), ("Held", headnote.outcome)):
            if passage:
                yield "520", "8 ", [("a", f"{name}: {passage.text}")], None
        for area in headnote.areas:
            yield "650", " 4", [("a", area.label)], area.score
        for act in headnote.legislation:
            yield (
                "787",
                "08",
                [("i", "Cites legislation:"), ("t", act.name), *(("g", part) for part in act.provisions)],
                None,
            )
        for case in headnote.cases:
            yield (
                "787",
                "08",
                [("i", "Cites case:"), ("t", case.name or ""), *(("o", one) for one in case.citations)],
                None,
            )


def _fixed_data(document: Document, today: datetime.date) -> str:
    dates = f"s{document.year:04}    " if document.year else "nuuuuuuuu"
    return f"{today:%y%m%d}{dates}xx {'|' * 17}{library_code(document.lang)} d"


def _field(tag: str, indicators: str, subfields: Subfields) -> str:
    inside = "".join(f'<subfield code="{code}">{markup_line(text)}</subfield>' for code, text in subfields if text)
    return f'<datafield tag="{tag}" ind1="{indicators[0]}" ind2="{indicators[1]}">{inside}</datafield>'
