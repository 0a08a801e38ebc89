"""What the shipped concept model learns from: the shared data, and the model-written files in `training/concepts`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import orjson

from lexrubric.concepts.training.terms import LanguageAids
from lexrubric.document import Document
from lexrubric.files import open_compressed
from lexrubric.text.languages import OFFICIAL_LANGUAGES
from lexrubric.thesaurus import Thesaurus

OURS = Path(__file__).parent.parent / "training" / "concepts"
EU_ACTS = ("eurlex57k/train.en", "more/acts.en", "more/titles.en", "more/acts.fr", "more/acts.nl")
RECENT_ACTS = ("test/recent.en", "test/recent.fr", "test/recent.nl")
OTHERS = ("acquis/train", "acquis/pairs", "national/train", "national/to-label", "national/unlabelled")
SOURCES = (*EU_ACTS, *RECENT_ACTS, *OTHERS, "training/concepts")
CREDIT = (
    "EU acts and their indexing: (c) European Union, reused under Decision 2011/833/EU",
    "EuroVoc: (c) European Union, Publications Office, CC BY 4.0; a copy merged from several releases",
    "EURLEX57K: Chalkidis et al., ACL 2019, CC BY-SA 4.0",
    "SFHAJJI/lex-corpus-eu-eurlex and NihedB/EUR-Lex-Triples, CC BY 4.0",
    "KingOfTheAce2/EUR-Lex-Dutch-Crawl, ermalaliraj/bigdata_and_ai, demetriodor/eur-lex",
    "JRC-Acquis, as held in Strifee/arabic2english and Sethjsa/LLM-Dom-Ad; dcaled/EUR-Lex-PT",
    "National laws: official texts as held in legalize-dev and worldwidelaw/legal-sources; model-labelled",
    "Finlex and Legilux, CC BY 4.0",
    "First word vectors: sentence-transformers/all-MiniLM-L6-v2, Apache-2.0",
)

# How much each kind of example counts, where a real act or law counts 1.
_RECENT, _TRANSLATION, _ACQUIS_TRANSLATION = 2.0, 0.4, 0.15
_LONG_AND_LATE = 2.0  # times that: such acts are few in the data, and are what users bring
_ENGLISH_TITLE, _OTHER_TITLE, _WRITTEN, _BILL = 0.7, 0.6, 0.6, 0.3
_BILL_SHARE = 0.12  # of the English titles, which are given again as a bill's
_TITLE_END = re.compile(r"(?<=\w\w)\. (?=\w)")
_FINNISH_GRADATION = {
    r"([kpt])\1([aäioöuy])": r"\1\2",
    r"([lnr])t([aäoöuy])": r"\1\1\2",
    r"nk([aäioöuy])": r"ng\1",
    r"([aeiouyäöh])t([aäoöuy])": r"\1d\2",
    r"([aeiouyäölr])p([aäoöuy])": r"\1v\2",
    r"([aeiouyäölnr])([kpt])e": r"\1\2\2ee",
    "de": "tee",
}

Weighted = list[tuple[Document, float]]


def records(path: Path) -> Iterator[dict[str, Any]]:
    with open_compressed(path) as lines:
        yield from map(orjson.loads, lines)


@dataclass
class Sources:
    data: Path
    thesaurus: Thesaurus

    def shared(self, name: str) -> list[dict[str, Any]]:
        return list(records(self.data / f"{name}.jsonl.xz"))

    def document(self, record: dict[str, Any], *, dated: bool = True) -> Document:
        labels = tuple(dict.fromkeys(map(self.thesaurus.current, record.get("labels", ()))))
        date = str(record["year"]) if dated and record.get("year") else None
        return Document(record["text"], record["title"], record["id"], record["lang"], date, labels=labels)

    def eu_acts(self, last_year: int | None) -> Weighted:
        """Some have no labels, and teach only the dictionaries."""
        older = [self.document(record) for name in EU_ACTS for record in self.shared(name)]
        in_english = {act.id for act in older if act.lang == "en" and act.text}
        acts = [(act, _TRANSLATION if act.lang == "nl" and act.id in in_english else 1.0) for act in older]
        acts += [(self.document(record), _RECENT) for name in RECENT_ACTS for record in self.shared(name)]
        acts = [
            (act, weight * _LONG_AND_LATE if weight >= 1 and _is_long_and_late(act) else weight) for act, weight in acts
        ]
        acquis = map(self.document, self.shared("acquis/train"))
        acts += [(act, 1.0 if act.lang == "en" else _ACQUIS_TRANSLATION) for act in acquis]
        return [(act, weight) for act, weight in acts if not last_year or (act.year or 0) <= last_year]

    def national_records(self) -> list[dict[str, Any]]:
        """Every national text once, with its labels and translated titles if it has any, and none of the test file."""
        known: dict[str, dict[str, Any]] = {}
        for name in ("national/to-label", "national/unlabelled"):
            for record in self.shared(name):
                known[record["id"]] = known.get(record["id"], {}) | record
        for file in sorted(OURS.glob("labels/*.jsonl")):
            for added in records(file):
                law = known[added["id"]]
                law |= {"labels": added["labels"], "titles": law.get("titles", {}) | {"en": added["title_en"]}}
        laws = list((known | {record["id"]: record for record in self.shared("national/train")}).values())
        tested = self.shared("national/test")
        ids, openings = {law["id"] for law in tested}, set(map(_opening, tested))
        return [law for law in laws if law["id"] not in ids and _opening(law) not in openings]

    def laws(self, national: list[dict[str, Any]]) -> Weighted:
        """The labelled laws, and their titles in other languages. Their years say nothing of indexing habits."""
        examples: Weighted = []
        for record in (record for record in national if record.get("labels")):
            law = self.document(record, dated=False)
            titles = {lang: title for lang, title in record.get("titles", {}).items() if title and lang != law.lang}
            other = _OTHER_TITLE * max(len(titles) - 1, 1) ** -0.6
            examples += [(law, 1.0)] + [
                (replace(law, text="", title=title, lang=lang), _ENGLISH_TITLE if lang == "en" else other)
                for lang, title in titles.items()
            ]
        return examples

    def written(self) -> Weighted:
        examples: Weighted = []
        for file in sorted(OURS.glob("written/*.jsonl")):
            for number, record in enumerate(records(file)):
                for lang, whole in record["texts"].items():
                    title, text = [*_TITLE_END.split(whole, 1), ""][:2]
                    fields = {"id": f"{file.stem}-{number}", "lang": lang, "title": title, "text": text}
                    examples.append((self.document(record | fields), _WRITTEN))
        return examples

    def aids(self) -> dict[str, LanguageAids]:
        pairs: dict[str, list[tuple[str, str]]] = {lang: [] for lang in OFFICIAL_LANGUAGES}
        for pair in self.shared("acquis/pairs"):
            pairs[pair["lang"]].append((pair["text"], pair["en"]))
        words = [(word.lstrip("="), english) for word, english in _glossary("fi").items() if english]
        for concept in self.thesaurus.concepts.values():
            terms = concept.labels.get("fi", ""), *concept.alt_labels.get("fi", ())
            words += [(term, concept.labels.get("en", "")) for term in terms]
        pairs["fi"] += [(genitive, english) for word, english in words if (genitive := _finnish_genitive(word))]
        return {lang: LanguageAids(own, _glossary(lang)) for lang, own in pairs.items()}


def by_language(name: str) -> dict[str, str]:
    return dict(line.split("\t") for line in (OURS / name).read_text(encoding="utf-8").splitlines())


def formulas() -> list[str]:
    return (OURS / "formulas.txt").read_text(encoding="utf-8").splitlines()


def as_bills(laws: Weighted) -> Weighted:
    """Some titles again inside a parliament's formulas, which teaches that a bill by a senator is not on senators."""
    forms, random = formulas(), Random(0)
    chosen = [law for law, _ in laws if law.lang == "en" and not law.text and random.random() < _BILL_SHARE]
    return [(replace(law, title=random.choice(forms).format(law.title)), _BILL) for law in chosen]


def homes() -> dict[str, dict[str, str]]:
    """For each language, the countries that make laws in it: each one's concept, and the English words for it."""
    found: dict[str, dict[str, str]] = {}
    for line in (OURS / "homes.tsv").read_text(encoding="utf-8").splitlines():
        country, words, languages = line.split("\t")
        for lang in languages.split():
            found.setdefault(lang, {})[country] = words
    return found


def _is_long_and_late(act: Document) -> bool:
    return (act.year or 0) >= 2015 and len(act.text) > 8000


def _finnish_genitive(word: str) -> str | None:
    """That of a word whose stem changes, as "hoito" becomes "hoidon". No stripping of endings finds such a stem."""
    for last_syllable, changed in _FINNISH_GRADATION.items():
        genitive, changes = re.subn(f"{last_syllable}$", f"{changed}n", word)
        if changes and word.isalpha() and word.islower():
            return genitive
    return None


def _opening(record: dict[str, Any]) -> str:
    return "".join(f"{record['title']}{record['text'][:1500]}".lower().split())[:600]


def _glossary(lang: str) -> dict[str, str | None]:
    """Of two entries for one word, the later is the correction."""
    file = OURS / "glossaries" / f"{lang}.tsv"
    entries = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()) if file.exists() else ()
    endings = by_language("act_endings.tsv")
    glossary = {word: None if english == "-" else english for word, english in entries}
    return glossary | {f"-{ending}": None for ending in endings.get(lang, "").split()}
