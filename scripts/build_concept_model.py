"""Rebuild the concept model that ships: `python scripts/build_concept_model.py ../shared`.

It has one stage for EU acts and one for national law, and tells which of the two it is reading.
"""

import argparse
import logging
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from concept_sources import CREDIT, SOURCES, Sources, Weighted, as_bills, by_language, formulas, homes
from concept_teacher import english_words, teaching
from threadpoolctl import threadpool_limits

from lexrubric import models, open_thesaurus
from lexrubric.concepts.constants import Constants
from lexrubric.concepts.everyday import Everyday
from lexrubric.concepts.features import IN_TITLE, PAIR, extract, term_keys, word_keys
from lexrubric.concepts.terms import KIND_COUNT, TermLexicon
from lexrubric.concepts.training.corpus import label_rows, word_rows
from lexrubric.concepts.training.embeddings import EmbeddingTrainer, Examples, Teaching
from lexrubric.concepts.training.everyday import learn_everyday
from lexrubric.concepts.training.holdout import held_out
from lexrubric.concepts.training.kinds import learn_kinds
from lexrubric.concepts.training.model import assembled, suggestible
from lexrubric.concepts.training.recipes import Recipe
from lexrubric.concepts.training.stages import StageTrainer, Trained
from lexrubric.concepts.training.tables import kinship, outline
from lexrubric.concepts.training.terms import train_lexicon
from lexrubric.document import Document
from lexrubric.evaluation.splits import families, fingerprints
from lexrubric.text.languages import OFFICIAL_LANGUAGES
from lexrubric.thesaurus import Concept

LANGUAGES = list(dict.fromkeys(["en", *OFFICIAL_LANGUAGES]))
EU = Recipe(
    constants=Constants(
        half_weight_at=600,
        fading=2,
        least_weight=0.01,
        least_count=0.03,
        most_features=220,
        title_weight=0.55,
        pair_weight=0.85,
        from_cues=40,
        novel_share=0.5,
    ),
    most_features=450_000,
    most_weights=2_400_000,
    epochs=4,
    network_width=64,
)
NATIONAL = Recipe(
    constants=Constants(
        half_weight_at=300,
        fading=2,
        least_weight=0.005,
        least_count=0.04,
        most_features=150,
        pair_weight=0.6,
        from_neighbours=24,
        from_centroids=16,
        from_cues=20,
        from_embeddings=40,
        novel_share=0,
        citing=0,
    ),
    most_features=200_000,
    most_weights=500_000,
    document_features=20,
    centroid_features=60,
    cost=0.7,
    epochs=4,
    # Parliaments' indexers choose broader concepts than the labelling model did, and more often those that are named.
    leanings={
        "generality": 0.65,
        "likely_kin": 1.2,
        "named": 0.8,
        "term_reliability": 1.5,
        "preferred_term_in_title": 1,
    },
    simulates_translation=False,
)
_EU_ROUNDS, _NATIONAL_ROUNDS = 2, 1
_UNION, _GEOGRAPHY = "10", "72"  # domains of EuroVoc
_OF_THE_UNION = re.compile(r"\b(EU|EC|ECSC|EAEC|EP|European|Community)\b")
# The concepts and words of a law's last article, which the openings in the data lack. They still count in a title.
_CLOSING = {
    "Official Journal": "gazette",
    "publication": "publication published",
    "publication of a law": "promulgation",
}
_LAWS_TO_TEACH_WORDS = 50
_ACT_AS_LAW = 0.5  # how much an EU act counts for the embeddings, divided by the root of its rarest concept's uses
_NAME_AS_LAW = 0.3  # and how much a concept's own name does


@dataclass
class Build:
    sources: Sources
    last_year: int | None = None

    @cached_property
    def acts(self) -> Weighted:
        return self.sources.eu_acts(self.last_year)

    @cached_property
    def national(self) -> list[dict]:
        return self.sources.national_records()

    @cached_property
    def laws(self) -> Weighted:
        laws = self.sources.laws(self.national)
        return [*laws, *self.sources.written(), *as_bills(laws)]

    @cached_property
    def concepts(self) -> list[Concept]:
        return suggestible(self.sources.thesaurus, [act for act, _ in self.acts])

    @cached_property
    def lexicon(self) -> TermLexicon:
        # A title's English may describe the law and not translate it. Only many titles outweigh such a one.
        counts = Counter(law["lang"] for law in self.national if law.get("labels"))
        laws = self.sources.laws([law for law in self.national if counts[law["lang"]] >= _LAWS_TO_TEACH_WORDS])
        examples = (*self.acts, *laws, *self.sources.written())
        return train_lexicon(self.concepts, LANGUAGES, [d for d, _ in examples], None, self.sources.aids())

    @cached_property
    def everyday(self) -> Everyday:
        numbers = {concept.labels.get("en"): number for number, concept in enumerate(self.concepts)}

        def keys_of(names: dict[str, str]) -> np.ndarray:
            codes = np.add.outer([numbers[name] * KIND_COUNT for name in names], np.arange(KIND_COUNT))
            words = self.lexicon.read(list(names.values()), "en")[1].meanings
            return np.append(term_keys(codes.ravel()), word_keys(words))

        at_home, closing = {lang: keys_of(countries) for lang, countries in homes().items()}, keys_of(_CLOSING)
        muted = {lang: np.concatenate([keys, keys | IN_TITLE, closing]) for lang, keys in at_home.items()}
        terms = [term for c in self.concepts for term in (c.labels.get("en", ""), *c.alt_labels.get("en", ()))]
        wording = [part for formula in formulas() for part in formula.split("{}")]
        muted["en"] = np.append(muted["en"], np.setdiff1d(self._pairs(wording, "en"), self._pairs(terms, "en")))
        for lang, opening in by_language("openings.tsv").items():
            muted[lang] = np.append(muted[lang], self._pairs([opening], lang))
        return learn_everyday([self.sources.document(record) for record in self.national], self.lexicon, muted)

    @cached_property
    def teaching(self) -> Teaching:
        glossed = [english for aid in self.sources.aids().values() for english in aid.glossary.values() if english]
        laws = [f"{law.title} {law.text}" for law, _ in self.laws if law.lang == "en"]
        titles = [act.title for act, _ in self.acts if act.lang == "en"]
        return teaching(self.concepts, english_words(self.concepts, [*glossed * 3, *laws, *titles], self.lexicon))

    @cached_property
    def kinds(self) -> np.ndarray:
        acts = [act for act, _ in self.acts]
        acts = [act for at, act in enumerate(acts) if at % 5 == 0 or act.lang not in ("en", "nl") or act.year > 2015]
        laws = [*(law for law, _ in self.laws), *map(self.sources.document, self.national[::2])]
        variants = [replace(d, **{field: ""}) for field in ("title", "text") for d in acts[::4] if d.title and d.text]
        return learn_kinds([*acts, *variants], laws, self.lexicon)

    @cached_property
    def eu_stage(self) -> Trained:
        # Only the first 65,536 can be stored as neighbours in two bytes each, so the lesser versions go last.
        acts = sorted(((act, weight) for act, weight in self.acts if act.labels), key=lambda pair: -pair[1])
        return self._trained(self._trainer(EU), acts, _EU_ROUNDS)

    @cached_property
    def national_stage(self) -> Trained:
        domains = [{code[:2] for code in concept.microthesauri} for concept in self.concepts]
        names = [concept.labels.get("en", "") for concept in self.concepts]
        traits = {
            "place": np.array([_GEOGRAPHY in own for own in domains]),
            "european": np.array(
                [_UNION in d or bool(_OF_THE_UNION.search(n)) for d, n in zip(domains, names, strict=True)]
            ),
        }
        trainer = replace(self._trainer(NATIONAL), everyday=self.everyday, embedder=self.embedder, traits=traits)
        return self._trained(trainer, self.laws, _NATIONAL_ROUNDS)

    @cached_property
    def embedder(self) -> EmbeddingTrainer:
        acts = [replace(act, text=act.text[:1500]) for act, _ in self.acts if act.labels and act.lang == "en"]
        names = [
            Document("", name, "", "en", labels=(concept.id,))
            for concept in self.concepts
            for name in (concept.labels.get("en", ""), " ".join(concept.alt_labels.get("en", ())))
            if name
        ]
        labels = label_rows([*acts, *names], [concept.id for concept in self.concepts])
        rarest = np.minimum.reduceat(np.bincount(labels.columns)[labels.columns], labels.offsets[:-1])
        importance = np.append(_ACT_AS_LAW / np.sqrt(rarest[: len(acts)]), np.full(len(names), _NAME_AS_LAW))
        words = word_rows([*acts, *names], self.lexicon, NATIONAL, self.everyday, self.teaching.keys, None)
        known = outline(self.concepts, self.lexicon, kinship(self.concepts))
        return EmbeddingTrainer(self.teaching, known, Examples(words, labels, importance))

    def model(self) -> models.StoredModel:
        """Unlike `lexrubric train`, this leaves the thesaurus out: only hashes of its terms ship."""
        stages, routes = [self.eu_stage, self.national_stage], {"eu": [0], "national": [1]}
        real = [d for d, weight in (*self.acts, *self.laws) if d.labels and (d.year or weight == 1)]
        stored = assembled(stages, routes, self.concepts, self.sources.thesaurus, self.lexicon, LANGUAGES, real)
        stored.manifest["training"] |= {"sources": SOURCES, "credit": CREDIT}
        return replace(stored, arrays={**stored.arrays, "kinds": self.kinds})

    def _pairs(self, texts: list[str], lang: str) -> np.ndarray:
        """The keys of the pairs of words in these titles."""
        keys = extract([Document("", text, lang=lang) for text in texts], self.lexicon).keys
        return keys[keys & PAIR > 0]

    def _trainer(self, recipe: Recipe) -> StageTrainer:
        kin = kinship(self.concepts)
        return StageTrainer(concepts=self.concepts, kin=kin, lexicon=self.lexicon, multilingual=True, recipe=recipe)

    def _trained(self, trainer: StageTrainer, examples: Weighted, rounds: int) -> Trained:
        ids = {concept.id for concept in self.concepts}
        documents = [replace(d, labels=tuple(label for label in d.labels if label in ids)) for d, _ in examples]
        family, importance = families(documents, fingerprints(documents)), np.array([w for _, w in examples], "f4")
        return trainer.train(documents, held_out(documents, family, rounds, 0), family, importance=importance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and thesaurus/")
    parser.add_argument("--last-year", type=int, help="leave out later EU acts, to measure on them")
    parser.add_argument("--output", type=Path, default=models.SHIPPED / "concepts")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    sources = Sources(options.shared / "data", open_thesaurus(options.shared / "thesaurus" / "eurovoc.jsonl.xz"))
    with models.saving(options.output) as keep, threadpool_limits(1):
        keep(Build(sources, options.last_year).model())


if __name__ == "__main__":
    main()
