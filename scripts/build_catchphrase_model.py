"""Rebuild the catchphrase model that ships: `python scripts/build_catchphrase_model.py ../shared/data`."""

from dataclasses import replace
from pathlib import Path

import click

from lexrubric import Document, models, read_all
from lexrubric.phrases.candidates.background import Background, learn_background
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.training.corpus import prepare
from lexrubric.phrases.training.fitting import train
from lexrubric.thesaurus import shipped_thesaurus

COURTS = ("irled/train", "cjeu/train")
EU_TERMS = "© European Union, reusable with attribution (Decision 2011/833/EU)"
IRLED_TERMS = "FIRE 2017 IRLeD (Mandal, Ghosh, Bhattacharya, Pal and Ghosh, CEUR-WS 2036); no licence stated"
SOURCES = [
    {"name": "irled/train", "use": "catchphrases by Manupatra's editors", "licence": IRLED_TERMS},
    {"name": "cjeu/train", "use": "the Court's keywords; background", "licence": EU_TERMS},
    {"name": "irled/prior-cases", "use": "background", "licence": IRLED_TERMS},
    {"name": "more/acts.en", "use": "background", "licence": f"{EU_TERMS}; in part CC BY 4.0"},
    {"name": "EuroVoc", "use": "which phrases are terms", "licence": EU_TERMS},
]
GEOGRAPHY = "72"


def background(data: Path) -> Background:
    """From texts alone: no catchphrase is read here, so a model that borrows these statistics sees no other labels."""

    def texts(name: str) -> list[str]:
        return [item.text for item in read_all(data / f"{name}.jsonl.xz") if isinstance(item, Document)]

    acts = [text[:40_000] for text in texts("more/acts.en")[::3]]  # whole, their annexes would drown the judgments
    subjects = [c for c in shipped_thesaurus().concepts.values() if all(m[:2] != GEOGRAPHY for m in c.microthesauri)]
    terms = [concept.labels["en"] for concept in subjects]
    return learn_background(Grammar.current("en"), texts("irled/prior-cases") + texts("cjeu/train") + acts, terms=terms)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", type=click.Path(path_type=Path), default=models.SHIPPED / "catchphrases")
def main(data: Path, output: Path) -> None:
    courts = [prepare(read_all(data / f"{name}.jsonl.xz"))[0] for name in COURTS]
    stored = train(courts, background(data), may_borrow=False)  # so it keeps no phrase as text
    training = {"judgments": sum(map(len, courts)), "sources": SOURCES}
    models.save(replace(stored, manifest={**stored.manifest, "training": training}), output)


if __name__ == "__main__":
    main()
