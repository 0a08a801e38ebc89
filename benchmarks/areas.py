"""Areas of law against the first catchword of Singapore's reporters, which nearly always names one.

`python -m benchmarks.areas ../shared/data/singapore/test.en.jsonl.xz`
"""

import sys
from collections.abc import Sequence

from lexrubric import Document, read_all
from lexrubric.phrases.areas import find_areas

# How a first catchword begins. Others, such as "Damages" and "Statutory Interpretation", name no area and are skipped.
BEGINNINGS = {
    "administrative": "administrative, professions, elections",
    "arbitration": "arbitration",
    "banking-and-finance": "banking, credit and security, bills of exchange, financial and securities",
    "civil-procedure": "civil procedure, conflict of laws, courts and jurisdiction, contempt, res judicata, "
    "limitation of actions, injunctions, abuse of process",
    "companies": "companies, partnership, unincorporated",
    "constitutional": "constitutional",
    "contract": "contract, building and construction, commercial transactions, agency, restitution, debt and recovery",
    "criminal": "criminal, road traffic",
    "employment": "employment",
    "equity-and-trusts": "equity, trusts, charities, gifts",
    "evidence": "evidence",
    "family": "family, muslim law",
    "immigration": "immigration",
    "insolvency": "insolvency, bankruptcy",
    "insurance": "insurance",
    "intellectual-property": "intellectual, patents, trade marks, copyright, designs",
    "land": "land, personal property",
    "legal-profession": "legal profession",
    "shipping": "admiralty, carriage of goods",
    "succession": "succession, probate",
    "tax": "revenue",
    "tort": "tort",
}


def reporters_area(judgment: Document) -> str | None:
    first = judgment.catchphrases[0].lower().replace(" ", "")  # the source has stray spaces inside words
    starts = {area: tuple(listed.replace(" ", "").split(",")) for area, listed in BEGINNINGS.items()}
    return next((area for area in starts if first.startswith(starts[area])), None)


def accuracy(judgments: Sequence[Document]) -> dict[str, float]:
    named = [judgment for judgment in judgments if reporters_area(judgment)]
    pairs = list(zip(map(reporters_area, named), find_areas(named), strict=True))
    right = {best: sum(area in [one.id for one in found[:best]] for area, found in pairs) for best in (1, 2)}
    return {"judgments": len(named), "first": right[1] / len(named), "best two": right[2] / len(named)}


if __name__ == "__main__":
    print(accuracy([item for item in read_all(sys.argv[1]) if isinstance(item, Document)]))
