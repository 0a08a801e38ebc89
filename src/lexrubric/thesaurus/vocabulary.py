"""A thesaurus in memory: concepts, their groups, and what replaces the retired ones."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from lexrubric.thesaurus.search import Hit, TermSearch

from lexrubric.text.folding import composed

Level = Literal["concept", "microthesaurus", "domain"]
LEVELS: tuple[Level, ...] = ("concept", "microthesaurus", "domain")

EUROVOC_URI = "http://eurovoc.europa.eu/"


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    uri: str
    labels: Mapping[str, str]  # language to preferred label
    alt_labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    broader: Sequence[str] = ()
    related: Sequence[str] = ()
    microthesauri: Sequence[str] = ()  # four-digit codes, whose first two digits are the domain
    deprecated: bool = False
    replaced_by: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Group:
    """A microthesaurus or a domain. Its code may equal a concept's id, so the two are never mixed."""

    code: str
    uri: str
    labels: Mapping[str, str]


@dataclass(frozen=True)
class Thesaurus:
    name: str  # "EuroVoc", or another vocabulary's
    version: str
    concepts: Mapping[str, Concept]
    microthesauri: Mapping[str, Group] = field(default_factory=dict)
    domains: Mapping[str, Group] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()

    def __hash__(self) -> int:
        """So that what is worked out from a thesaurus can be cached."""
        return hash((self.name, self.version))

    def label(self, id: str, lang: str | None = None, level: Level = "concept") -> str:
        """A name in `lang`, else in the main language, else the empty string."""
        named = self.concepts if level == "concept" else self.domains if level == "domain" else self.microthesauri
        labels = named[id].labels if id in named else {}
        return labels.get(lang or "") or labels.get(self.main_language, "")

    def current(self, concept_id: str) -> str:
        """The concept to use in place of this one: itself, or the end of its chain of first replacements."""
        seen = set()
        while (concept := self.concepts.get(concept_id)) and concept.replaced_by and concept_id not in seen:
            seen.add(concept_id)
            concept_id = concept.replaced_by[0]
        return concept_id

    def at_level(self, concept_id: str, level: Level) -> Sequence[str]:
        """The concept itself, or the codes of its microthesauri or domains."""
        if level == "concept":
            return (concept_id,)
        codes = concept.microthesauri if (concept := self.concepts.get(concept_id)) else ()
        return codes if level == "microthesaurus" else sorted({code[:2] for code in codes})

    def identify(self, label: str) -> str | None:
        """The id that a corpus means by an id, a URI (bare or in angle brackets) or a term in any language.

        English labels win over the other preferred ones, and those over synonyms.
        """
        if found := self.by_reference(label):
            return found
        key = term_key(_unbracketed(label))
        return self._by_english.get(key) or self._by_preferred.get(key) or self._by_synonym.get(key)

    def by_reference(self, reference: str) -> str | None:
        """The id meant by an id or a URI."""
        reference = _unbracketed(reference)
        return reference if reference in self.concepts else self._by_uri.get(reference.replace("https://", "http://"))

    def search(self, query: str, *, lang: str | None = None, limit: int = 10) -> list["Hit"]:
        """Concepts by id, URI, label or synonym, best first, whatever the case and accents.

        With no `lang` every language is searched, and the main one is preferred.
        """
        return self._search.search(query, lang, limit)

    def knowing(self, concept_ids: Iterable[str], replacements: Mapping[str, str]) -> "Thesaurus":
        """The thesaurus with what a model or an earlier release knew: itself, if that adds nothing.

        Ids that it lacks become concepts with no labels. `replacements` (retired id to current id) apply
        wherever this release marks none of its own.
        """
        concepts = dict(self.concepts)
        for concept_id in (*concept_ids, *replacements, *replacements.values()):
            if concept_id not in concepts:
                uri = concept_id if ":" in concept_id else self.namespace + concept_id
                concepts[concept_id] = Concept(concept_id, uri, {})
        for retired, successor in replacements.items():
            # A release that has turned a replacement round is right, and following both would go in a circle.
            if not concepts[retired].replaced_by and self.current(successor) != retired:
                concepts[retired] = replace(concepts[retired], deprecated=True, replaced_by=(successor,))
        return self if concepts == self.concepts else replace(self, concepts=concepts)

    @cached_property
    def replacements(self) -> Mapping[str, str]:
        """Each retired id that has a successor, and the id to use in its place."""
        return {c.id: self.current(c.id) for c in self.concepts.values() if c.replaced_by}

    @cached_property
    def namespace(self) -> str:
        """What stands before an id in its URI. A concept from another namespace has its whole URI as its id."""
        own = (c for c in self.concepts.values() if c.uri != c.id and c.uri.endswith(c.id))
        return next((concept.uri.removesuffix(concept.id) for concept in own), "")

    @cached_property
    def named_in(self) -> Counter[str]:
        """How many concepts have a label in each language."""
        return Counter(lang for concept in self.concepts.values() for lang in concept.labels)

    @cached_property
    def languages(self) -> frozenset[str]:
        return frozenset(self.named_in)

    @cached_property
    def main_language(self) -> str:
        """English if there is any, else the language with most labels."""
        if "en" in self.languages or not self.languages:
            return "en"
        return self.named_in.most_common(1)[0][0]

    @cached_property
    def narrower(self) -> Mapping[str, Sequence[str]]:
        children: dict[str, list[str]] = {}
        for concept in self.concepts.values():
            for parent in concept.broader:
                children.setdefault(parent, []).append(concept.id)
        return children

    @cached_property
    def _search(self) -> "TermSearch":
        from lexrubric.thesaurus.search import TermSearch

        return TermSearch(self)

    @cached_property
    def _by_uri(self) -> dict[str, str]:
        return {concept.uri.replace("https://", "http://"): concept.id for concept in self.concepts.values()}

    @cached_property
    def _by_english(self) -> dict[str, str]:
        return self._unambiguous((c.labels["en"], c.id) for c in self.concepts.values() if "en" in c.labels)

    @cached_property
    def _by_preferred(self) -> dict[str, str]:
        return self._unambiguous((term, c.id) for c in self.concepts.values() for term in c.labels.values())

    @cached_property
    def _by_synonym(self) -> dict[str, str]:
        concepts = self.concepts.values()
        return self._unambiguous((term, c.id) for c in concepts for terms in c.alt_labels.values() for term in terms)

    def _unambiguous(self, terms: Iterable[tuple[str, str]]) -> dict[str, str]:
        """A term that several concepts share names none."""
        meanings: dict[str, set[str]] = {}
        for term, concept_id in terms:
            meanings.setdefault(term_key(term), set()).add(self.current(concept_id))
        return {key: ids.pop() for key, ids in meanings.items() if len(ids) == 1}


def _unbracketed(label: str) -> str:
    return label.strip().removeprefix("<").removesuffix(">")


def term_key(term: str) -> str:
    """Terms that differ only in case, spacing or Unicode form are one term."""
    return " ".join(composed(term).casefold().split())
