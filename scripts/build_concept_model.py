"""Rebuild the concept model that ships: `python scripts/build_concept_model.py ../shared`."""

import logging
import sys
from dataclasses import replace
from pathlib import Path

from lexrubric import models, open_thesaurus, read_all
from lexrubric.concepts.labelled import labelled
from lexrubric.concepts.training import TrainingOptions, train

CORPORA = ("eurlex57k/train.en", "more/acts.en", "more/titles.en", "more/acts.fr", "more/acts.nl")
CREDIT = [
    "EU acts and their indexing: (c) European Union, reused under Decision 2011/833/EU",
    "EuroVoc: (c) European Union, Publications Office, CC BY 4.0; a copy merged from several releases",
    "EURLEX57K: Chalkidis et al., ACL 2019, CC BY-SA 4.0",
    "SFHAJJI/lex-corpus-eu-eurlex and NihedB/EUR-Lex-Triples, CC BY 4.0",
    "KingOfTheAce2/EUR-Lex-Dutch-Crawl, ermalaliraj/bigdata_and_ai, demetriodor/eur-lex",
]


def main(shared: Path) -> None:
    """Unlike `lexrubric train`, this leaves the thesaurus out of the model: only hashes of its terms ship."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    thesaurus = open_thesaurus(shared / "thesaurus" / "eurovoc.jsonl.xz")
    documents, failures = labelled(
        read_all([shared / "data" / f"{name}.jsonl.xz" for name in CORPORA]), thesaurus, None, None
    )
    if failures:
        sys.exit(str(failures[0]))
    stored = train(documents, thesaurus, TrainingOptions(rounds=4))
    training = stored.manifest["training"] | {"sources": CORPORA, "credit": CREDIT}
    models.save(replace(stored, manifest={**stored.manifest, "training": training}), models.SHIPPED / "concepts")
    print(stored.name, stored.manifest["scores"])


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared"))
