"""SKOS core and SKOS-XL, read as a stream: only the statements that matter are kept in memory."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import IO

from pyoxigraph import Literal, RdfFormat, parse

from lexrubric.thesaurus.naming import (
    clean_label,
    common_namespace,
    language_of_untagged,
    primary_language,
    vocabulary_name,
)
from lexrubric.thesaurus.vocabulary import EUROVOC_URI, Concept, Group, Thesaurus

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_DCT = "http://purl.org/dc/terms/"
_OWL = "http://www.w3.org/2002/07/owl#"

_PROPERTIES = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "type",
    "http://www.w3.org/2000/01/rdf-schema#label": "label",
    "http://publications.europa.eu/ontology/euvoc#status": "status",
    f"{_SKOS}prefLabel": "preferred",
    f"{_SKOS}altLabel": "alternative",
    f"{_SKOS}broader": "broader",
    f"{_SKOS}related": "related",
    f"{_SKOS}inScheme": "scheme",
    f"{_SKOS}topConceptOf": "scheme",
    f"{_SKOS}notation": "notation",
    f"{_XL}prefLabel": "xl preferred",
    f"{_XL}altLabel": "xl alternative",
    f"{_XL}literalForm": "form",
    f"{_DCT}isReplacedBy": "successor",
    f"{_OWL}deprecated": "deprecated",
    f"{_OWL}versionInfo": "version",
}
_INVERSES = {f"{_SKOS}narrower": "broader", f"{_DCT}replaces": "successor"}
_TEXTS = ("preferred", "alternative", "label", "form")
_CONCEPT_TYPES = {f"{_SKOS}Concept", f"{EUROVOC_URI}schema#ThesaurusConcept"}
_SCHEME_TYPES = {f"{_SKOS}ConceptScheme", f"{EUROVOC_URI}schema#MicroThesaurus"}
_DOMAIN_TYPE = f"{EUROVOC_URI}schema#Domain"
_KEPT_TYPES = {*_CONCEPT_TYPES, *_SCHEME_TYPES, _DOMAIN_TYPE}
_RETIRED = ("/DEPRECATED", "/RETIRED")


class SkosReader:
    """Takes the statements of one or more files, in any order, and then gives the thesaurus."""

    def __init__(self) -> None:
        self._values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._texts: dict[str, dict[str, list[tuple[str, str]]]] = {name: defaultdict(list) for name in _TEXTS}

    def read(self, stream: IO[bytes], syntax: RdfFormat, base: str) -> None:
        """Raises SyntaxError. Lenient, since a URI with a space in it is no reason to refuse a vocabulary."""
        for quad in parse(stream, syntax, base_iri=base, lenient=True):
            predicate = quad.predicate.value
            if (name := _PROPERTIES.get(predicate) or _INVERSES.get(predicate)) is None:
                continue
            target = quad.object
            subject, value = getattr(quad.subject, "value", ""), getattr(target, "value", "")
            if predicate in _INVERSES:
                self._values[name][value].append(subject)
            elif name in _TEXTS:
                if isinstance(target, Literal) and (text := clean_label(value)):
                    self._texts[name][subject].append((target.language or "", text))
            elif not (name == "type" and value not in _KEPT_TYPES) and not value.endswith("/CURRENT"):
                self._values[name][subject].append(value)

    def thesaurus(self, file_name: str, lang: str | None) -> Thesaurus:
        types = self._values["type"]
        # EuroVoc types its domains as concepts too.
        domains = [
            uri for uri in types if _DOMAIN_TYPE in types[uri] or f"{EUROVOC_URI}domains" in self._get("scheme", uri)
        ]
        uris = [uri for uri in types if _CONCEPT_TYPES.intersection(types[uri]) and uri not in domains]
        schemes = [uri for uri in types if _SCHEME_TYPES.intersection(types[uri])]
        untagged = lang or self._untagged_language(uris, file_name)
        namespace = common_namespace(uris)
        microthesauri = self._groups(schemes, 4, untagged) if namespace == EUROVOC_URI else {}
        codes = {group.uri: code for code, group in microthesauri.items()}

        def ids(name: str, uri: str) -> list[str]:
            return [other.removeprefix(namespace) for other in dict.fromkeys(self._get(name, uri))]

        concepts = [
            Concept(
                uri.removeprefix(namespace),
                uri,
                *self._labels(uri, untagged),
                broader=ids("broader", uri),
                related=ids("related", uri),
                microthesauri=sorted({codes[scheme] for scheme in self._get("scheme", uri) if scheme in codes}),
                deprecated=self._is_retired(uri),
                replaced_by=ids("successor", uri),
            )
            for uri in uris
        ]
        versions = (text for uri in schemes if uri not in codes for text in self._get("version", uri))
        return Thesaurus(
            vocabulary_name(uris, file_name),
            next((clean_label(text) for text in versions if re.search(r"\d", text)), ""),
            {concept.id: concept for concept in concepts},
            microthesauri,
            self._groups(domains, 2, untagged),
        )

    def _get(self, name: str, uri: str) -> list[str]:
        return self._values[name].get(uri, [])

    def _is_retired(self, uri: str) -> bool:
        return (
            bool(self._get("successor", uri))
            or any(flag.strip().lower() in ("true", "1") for flag in self._get("deprecated", uri))
            or any(status.endswith(_RETIRED) for status in self._get("status", uri))
        )

    def _terms(self, kind: str, uri: str) -> list[tuple[str, str]]:
        """The (tag, text) pairs of plain labels and of SKOS-XL label resources."""
        resources = self._get(f"xl {kind}", uri)
        if kind == "preferred":  # a label that was itself retired is the concept's former name
            resources = sorted(resources, key=self._is_retired)
        forms = (form for resource in resources for form in self._texts["form"].get(resource, ()))
        terms = [*self._texts[kind].get(uri, ()), *forms]
        return terms or (self._texts["label"].get(uri, []) if kind == "preferred" else [])

    def _labels(self, uri: str, untagged: str) -> tuple[dict[str, str], dict[str, list[str]]]:
        """One preferred label a language: `en` before `en-GB` before no tag. The others become synonyms."""
        preferred: dict[str, str] = {}
        alternative: dict[str, list[str]] = {}
        ranked = sorted(self._terms("preferred", uri), key=lambda term: (not term[0], "-" in term[0]))
        for position, (tag, text) in enumerate([*ranked, *self._terms("alternative", uri)]):
            lang = primary_language(tag) if tag else untagged
            if position < len(ranked):
                preferred.setdefault(lang, text)
            if text != preferred.get(lang) and text not in alternative.setdefault(lang, []):
                alternative[lang].append(text)
        return preferred, alternative

    def _untagged_language(self, uris: Iterable[str], file_name: str) -> str:
        tags: Counter[str] = Counter()
        untagged = []
        for tag, text in self._all_terms(uris):
            if tag:
                tags[tag] += 1
            else:
                untagged.append(text)
        commonest = primary_language(max(tags, key=tags.__getitem__, default="en"))
        return language_of_untagged(untagged, file_name, commonest) if untagged else commonest

    def _all_terms(self, uris: Iterable[str]) -> Iterator[tuple[str, str]]:
        return (term for uri in uris for kind in ("preferred", "alternative") for term in self._terms(kind, uri))

    def _groups(self, uris: Iterable[str], digits: int, untagged: str) -> dict[str, Group]:
        """A group's code is its notation, and also stands before each of its official labels."""
        groups = {}
        for uri in uris:
            labels, _ = self._labels(uri, untagged)
            candidates = (*self._get("notation", uri), *(label.split()[0] for label in labels.values()))
            if code := next((text for text in candidates if len(text) == digits and text.isdecimal()), None):
                names = {lang: label.removeprefix(code).strip() for lang, label in labels.items()}
                groups[code] = Group(code, uri, names)
        return dict(sorted(groups.items()))
