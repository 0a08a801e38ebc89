"""What Cellar knows about an act: its concepts, and its titles and files in each language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from lxml import etree

from lexrubric.eurlex.client import Client, Overlong
from lexrubric.eurlex.names import LANGUAGES
from lexrubric.eurlex.sparql import Row, quoted, select
from lexrubric.thesaurus import EUROVOC_URI

BATCH = 50  # acts described by one query


@dataclass
class Version:
    """An act in one language."""

    works: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    files: dict[tuple[str, str], set[str]] = field(default_factory=dict)  # format and manifestation to items


@dataclass
class Act:
    """All the works that share a CELEX number, less those marked as not to be indexed."""

    celex: str
    concepts: set[str] = field(default_factory=set)
    dates: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    versions: dict[str, Version] = field(default_factory=dict)
    indexed: bool = False  # whether any work is left


def celex_path(celex: str) -> str:
    return f"/resource/celex/{quote(celex, safe='')}"


def describe(client: Client, numbers: Sequence[str], languages: Sequence[str]) -> dict[str, Act]:
    """The acts that the SPARQL service knows among `numbers`."""
    # Two queries, because one would give a row for every pair of a concept and a file.
    facts = _ask(
        client,
        """SELECT DISTINCT ?celex ?work ?p ?value WHERE { VALUES ?celex { %s }
          ?work cdm:resource_legal_id_celex ?celex ; ?p ?value .
          FILTER(?p IN (cdm:resource_legal_id_celex, cdm:work_date_document, cdm:work_has_resource-type,
                        cdm:work_is_about_concept_eurovoc, cdm:do_not_index)) }""",
        numbers,
    )
    hidden = {row["work"] for row in facts if row["p"].endswith("#do_not_index") and row["value"] in ("1", "true")}
    acts: dict[str, Act] = {}
    for row in facts:
        act = acts.setdefault(row["celex"], Act(row["celex"]))
        if row["work"] not in hidden:
            _add_fact(act, row["p"].rpartition("#")[2], row["value"])

    codes = {LANGUAGES[lang].upper(): lang for lang in languages}
    files = _ask(
        client,
        f"""SELECT DISTINCT ?celex ?work ?language ?title ?format ?m ?item WHERE {{ VALUES ?celex {{ %s }}
          ?work cdm:resource_legal_id_celex ?celex .
          ?version cdm:expression_belongs_to_work ?work ; cdm:expression_uses_language ?language .
          OPTIONAL {{ ?version cdm:expression_title ?title }}
          OPTIONAL {{ ?m cdm:manifestation_manifests_expression ?version ; cdm:manifestation_type ?format .
                      OPTIONAL {{ ?item cdm:item_belongs_to_manifestation ?m }} }}
          FILTER(?language IN (lang:{", lang:".join(codes)})) }}""",
        list(acts),
    )
    for row in files:
        if row["work"] not in hidden:
            versions = acts[row["celex"]].versions
            _add_file(versions.setdefault(codes[row["language"].rpartition("/")[2]], Version()), row)
    return acts


def from_notice(client: Client, celex: str, languages: Sequence[str]) -> Act | None:
    """An act that SPARQL does not know, from its XML notice if it has one."""
    headers = {"Accept": "application/xml;notice=branch", "Accept-Language": LANGUAGES[languages[0]]}
    reply = client.get(celex_path(celex), headers)
    if reply.is_absent:
        return None
    if reply.status != 200:
        raise reply.failure()
    return parse_notice(reply.body, Act(celex, versions={lang: Version() for lang in languages}, indexed=True))


def parse_notice(notice: bytes, act: Act) -> Act | None:
    try:
        work = etree.fromstring(notice, etree.XMLParser(resolve_entities=False)).find("WORK")
    except etree.XMLSyntaxError:
        return None
    if work is None:
        return None
    # Exactly this path: its siblings are top terms and domains, and embedded notices describe other acts.
    concepts = "WORK_IS_ABOUT_CONCEPT_EUROVOC/WORK_IS_ABOUT_CONCEPT_EUROVOC_CONCEPT/IDENTIFIER/text()"
    act.concepts = {concept.strip() for concept in work.xpath(concepts)}
    for date in work.xpath("WORK_DATE_DOCUMENT/VALUE/text()"):
        _add_fact(act, "work_date_document", date.strip())
    return act


def _ask(client: Client, query: str, numbers: Sequence[str], tries: int = 3) -> list[Row]:
    """After a partial answer, ask for half as much. An untyped literal would match nothing, with no error."""
    try:
        return select(client, query % " ".join(f"{quoted(n)}^^xsd:string" for n in numbers)) if numbers else []
    except Overlong:
        if (half := len(numbers) // 2) > 0:
            return _ask(client, query, numbers[:half]) + _ask(client, query, numbers[half:])
        if tries == 1:
            raise
        return _ask(client, query, numbers, tries - 1)


def _add_fact(act: Act, name: str, value: str) -> None:
    act.indexed = True
    if name == "work_is_about_concept_eurovoc" and value.startswith(EUROVOC_URI):
        act.concepts.add(value.removeprefix(EUROVOC_URI))
    elif name == "work_date_document" and re.match(r"\d{4}-\d\d-\d\d", value):
        act.dates.add(value[:10])
    elif name == "work_has_resource-type":
        act.types.add(value.rpartition("/")[2])


def _add_file(version: Version, row: Row) -> None:
    version.works.add(row["work"])
    if title := " ".join(row.get("title", "").split()):
        version.titles.add(title)
    if "format" in row:
        items = version.files.setdefault((row["format"], row["m"]), set())
        items.update([row["item"]] if "item" in row else [])
