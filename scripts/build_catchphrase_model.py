"""Rebuild the catchphrase model that ships: `python scripts/build_catchphrase_model.py ../shared/data`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from lexrubric import Document, models, read_all
from lexrubric.evaluation.splits import fingerprints
from lexrubric.parallel import thread_map
from lexrubric.phrases.candidates.background import Background, learn_background
from lexrubric.phrases.candidates.spans import phrase_keys
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.constants import Constants
from lexrubric.phrases.engine import to_stored
from lexrubric.phrases.language import Language
from lexrubric.phrases.language_data import glossary_source
from lexrubric.phrases.training.corpus import prepare
from lexrubric.phrases.training.examples import study
from lexrubric.phrases.training.fitting import COURT_TREES, GENERAL_TREES, ORDER_TREES, fit_court, fit_general
from lexrubric.text.languages import OFFICIAL_LANGUAGES
from lexrubric.thesaurus import shipped_thesaurus


class Corpus(NamedTuple):
    name: str
    lang: str
    share: float  # in the general ranker
    own_ranker: bool  # not where nearly every catchphrase is used once, so that there is no habit to learn
    licence: str


EU_TERMS = "© European Union, reusable with attribution (Decision 2011/833/EU)"
IRLED_TERMS = "FIRE 2017 IRLeD (Mandal, Ghosh, Bhattacharya, Pal and Ghosh, CEUR-WS 2036); no licence stated"
SWISS_TERMS = "Swiss Federal Supreme Court; judgments in the public domain, no licence stated for the headnotes"
COURTS = (
    Corpus("irled/train", "en", 0.5, True, IRLED_TERMS),
    Corpus("cjeu/train", "en", 1, True, EU_TERMS),
    Corpus("singapore/train.en", "en", 2, True, "© Government of Singapore; no licence stated"),
    Corpus("cjeu/train.it", "it", 0.5, True, EU_TERMS),
    Corpus("finland/train.fi", "fi", 1, True, "Finlex, CC BY 4.0"),
    Corpus("switzerland/train.fr", "fr", 1, False, SWISS_TERMS),
    Corpus("switzerland/train.de", "de", 1, False, SWISS_TERMS),
)
SYSTEMS = {"irled": "in", "cjeu": "eu", "singapore": "sg", "switzerland": "ch"}  # as the glossaries name them
UNLABELLED = {
    "irled/prior-cases": IRLED_TERMS,
    "more/acts.en": f"{EU_TERMS}; in part CC BY 4.0",
    "more/acts.fr": f"{EU_TERMS}; CC BY 4.0",
    "acquis/train": f"JRC-Acquis; {EU_TERMS}",
    "acquis/pairs": f"JRC-Acquis, and titles of Irish acts; {EU_TERMS}",
    "national/unlabelled": "official texts of national gazettes and courts; in part CC BY 4.0",
}
EVERY = {"more/acts.en": 4, "more/acts.fr": 2}  # one text in so many is read
LONGEST_ACT = 30_000  # characters; whole, their annexes would drown the judgments
MOST_PHRASES = {"en": 150_000, "fr": 40_000, "de": 25_000, "it": 20_000, "fi": 20_000}  # so that the model stays small
MOST_OTHERWISE = 5500
GEOGRAPHY = "72"  # the domain of EuroVoc that holds names


@cache
def documents(data: Path, name: str) -> list[Document]:
    return [item for item in read_all(data / f"{name}.jsonl.xz") if isinstance(item, Document)]


def word_statistics(data: Path, lang: str, courts: Sequence[Corpus]) -> Background:
    """From texts alone: no catchphrase is read here."""
    texts = [one.text for court in courts if court.lang == lang for one in documents(data, court.name)]
    for name in UNLABELLED:
        if name != "acquis/pairs" or lang == "ga":  # the only Irish text at hand
            own = [one.text for one in documents(data, name) if one.lang == lang][:: EVERY.get(name, 1)]
            texts += own if name == "irled/prior-cases" else [text[:LONGEST_ACT] for text in own]
    grammar = Grammar.current(lang)
    subjects = [c for c in shipped_thesaurus().concepts.values() if all(m[:2] != GEOGRAPHY for m in c.microthesauri)]
    terms = phrase_keys(grammar.read([concept.labels[lang] for concept in subjects if lang in concept.labels]))
    return learn_background(grammar, texts, term_keys=terms, most=MOST_PHRASES.get(lang, MOST_OTHERWISE))


def glossary(lang: str, without: Sequence[str]) -> str:
    """It does not recognise the legal system of a court that is left out, and so offers none of its own headings."""
    unknown = tuple(f"@{SYSTEMS[folder]}:" for folder in without if folder in SYSTEMS)
    return "\n".join(line for line in glossary_source(lang).split("\n") if not line.startswith(unknown))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", type=click.Path(path_type=Path), default=models.SHIPPED / "catchphrases")
@click.option("--without", multiple=True, help="Leave out the courts in this folder, to measure on them. Repeatable.")
def main(data: Path, output: Path, without: tuple[str, ...]) -> None:
    corpora = [court for court in COURTS if court.name.split("/")[0] not in without]
    with models.saving(output) as save:
        languages = {
            lang: Language(word_statistics(data, lang, corpora), glossary(lang, without), Constants())
            for lang in dict.fromkeys(("en", *OFFICIAL_LANGUAGES))
        }
        judgments = {court: prepare(documents(data, court.name))[0] for court in corpora}
        lessons = {c: study(judgments[c], languages[c.lang], shipped=True, seed=0, jobs=None) for c in corpora}
        ranked = [court for court in corpora if court.own_ranker]
        courts = list(thread_map(lambda c: fit_court(lessons[c], languages[c.lang], wary=True, seed=0), ranked))
        general = fit_general(list(lessons.values()), [court.share for court in corpora], Constants(), seed=0)

        stored = to_stored(languages, courts, general)
        sources = [{"name": c.name, "use": "catchphrases; word statistics", "licence": c.licence} for c in corpora]
        sources += [{"name": name, "use": "word statistics", "licence": terms} for name, terms in UNLABELLED.items()]
        sources.append({"name": "EuroVoc", "use": "which phrases are terms", "licence": EU_TERMS})
        everything = [judgment for own in judgments.values() for judgment in own]
        stored.manifest["training"] = {"judgments": len(everything), "sources": sources}
        trees = {"court_trees": COURT_TREES, "order_trees": ORDER_TREES, "general_trees": GENERAL_TREES}
        stored.manifest["settings"] = {"seed": 0, **trees}
        save(replace(stored, arrays={**stored.arrays, "fingerprints": np.sort(fingerprints(everything))}))


if __name__ == "__main__":
    main()
