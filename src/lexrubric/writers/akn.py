"""Akoma Ntoso 3.0: a collection with one `doc` for each document, whose `classification` can be copied into it."""

import datetime
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from lexrubric.document import Evidence, Result
from lexrubric.text.language_codes import library_code
from lexrubric.writers.escaping import markup, markup_line
from lexrubric.writers.findings import findings, quotations
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.links import DistinctNames, area_iri, concept_iri, document_iri, vocabulary_code

_NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"


def write_akn(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    today = datetime.date.today().isoformat()
    stream.write(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<akomaNtoso xmlns="{_NAMESPACE}">\n'
        '<documentCollection name="classifications">\n<meta>\n'
        f"{_identification('urn:lexrubric:results', today, 'mul')}\n"
        '<references source="#lexrubric">\n'
        '  <TLCOrganization eId="lexrubric" href="urn:lexrubric" showAs="lexrubric"/>\n'
        "</references>\n</meta>\n<collectionBody>\n".encode()
    )
    number, distinct = 0, DistinctNames()
    for number, result in enumerate((outcome for outcome in outcomes if isinstance(outcome, Result)), 1):
        stream.write("".join(f"{line}\n" for line in _component(result, f"cmp_{number}", today, distinct)).encode())
    if not number:  # the schema allows no empty collection
        stream.write(b"<component><interstitial><p>No document could be read.</p></interstitial></component>\n")
    stream.write(b"</collectionBody>\n</documentCollection>\n</akomaNtoso>\n")


def _component(result: Result, prefix: str, today: str, distinct: DistinctNames) -> Iterator[str]:
    document = result.document
    keywords: list[tuple[str, str, Sequence[Evidence]]]
    if result.concepts is not None:
        code, name = vocabulary_code(result.thesaurus), result.thesaurus or "thesaurus"
        keywords = [(concept_iri(c.id, c.uri), c.label, c.evidence) for c in result.concepts]
    else:
        code = name = "headnote" if result.headnote else "catchphrases"
        keywords = [(area_iri(a.id), a.label, a.evidence) for a in result.headnote.areas] if result.headnote else []
        keywords += [(f.name, f.name, quotations(f, document)) for f in findings(result) if f.sort == "catchphrase"]
    dictionary = f"{prefix}__{code}"  # an eId is unique in the whole file
    iri, lang = document_iri(document.id, document.identifier, distinct), library_code(document.lang)
    yield f'<component eId="{prefix}">\n<doc name="classification">\n<meta>'
    yield _identification(iri, today, lang, f'<FRBRalias name="id" value="{markup_line(document.id)}"/>')
    if keywords:
        yield '<classification source="#lexrubric">'
        for rank, (value, label, evidence) in enumerate(keywords, 1):
            passage = f' href="#{prefix}__p_{rank}_1"' if evidence else ""
            yield (
                f'  <keyword eId="{prefix}__kw_{rank}" value="{markup_line(value)}" showAs="{markup_line(label)}"'
                f' dictionary="#{dictionary}"{passage}/>'
            )
        address = "http://eurovoc.europa.eu" if code == "eurovoc" else f"urn:lexrubric:{code}"
        yield '</classification>\n<references source="#lexrubric">'
        yield f'  <TLCConcept eId="{dictionary}" href="{address}" showAs="{markup_line(name)}"/>\n</references>'
    if result.certainty is not None:
        certainty = f'<certainty xmlns="urn:lexrubric">{result.certainty:.4f}</certainty>'
        yield f'<proprietary source="#lexrubric">{certainty}</proprietary>'
    yield "</meta>\n<mainBody>"
    heading = {
        "docTitle": document.title or document.id,
        "courtType": document.court,
        "neutralCitation": document.citation,
    }
    yield from (f"  <p><{tag}>{markup_line(text)}</{tag}></p>" for tag, text in heading.items() if text is not None)
    for finding in findings(result) if result.headnote else ():
        if finding.sort not in ("area", "catchphrase"):
            yield f'  <p class="{finding.sort}">{markup_line(f"{finding.name} {finding.detail}")}</p>'
    for rank, (*_, evidence) in enumerate(keywords, 1):
        for place, quoted in enumerate(evidence, 1):
            yield f'  <p eId="{prefix}__p_{rank}_{place}">{markup_line(quoted.text)}</p>'
    yield "</mainBody>\n</doc>\n</component>"


def _identification(iri: str, today: str, lang: str, alias: str = "") -> str:
    address = f'<FRBRthis value="{markup(iri)}"/><FRBRuri value="{markup(iri)}"/>'
    made = f'<FRBRdate date="{today}" name="classification"/><FRBRauthor href="#lexrubric"/>'
    return (
        '<identification source="#lexrubric">\n'
        f'  <FRBRWork>{address}{alias}{made}<FRBRcountry value="zz"/></FRBRWork>\n'  # ISO 3166 for "not known"
        f'  <FRBRExpression>{address}{made}<FRBRlanguage language="{lang}"/></FRBRExpression>\n'
        f"  <FRBRManifestation>{address}{made}</FRBRManifestation>\n"
        "</identification>"
    )
