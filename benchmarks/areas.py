"""Areas of law, against the headings of two countries' reports and against model-labelled Indian cases."""

import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.harness import Bench, print_table
from lexrubric import Document, read_all
from lexrubric.phrases.areas import find_areas

# How a first catchword of Singapore's reporters begins.
# Others, such as "Damages" and "Statutory Interpretation", name no area and are skipped.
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


# The two parts of the Swiss reports that hold one area each, as in "BGE 147 IV 249".
SWISS_PARTS = {"IV": "criminal", "V": "social-security"}


def run(bench: Bench) -> None:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    labelled = {case: area for area, cases in listed.items() for case in cases.split()}
    tests = {
        "singapore/test.en": reporters_area,
        "aila/cases": lambda judgment: labelled.get(judgment.id),
        "switzerland/test.de": swiss_area,
        "switzerland/test.fr": swiss_area,
    }
    rows = [(name, *accuracy(read_all(bench.data(name)), area_of).values()) for name, area_of in tests.items()]
    print_table("Areas of law", ("", "judgments", "first", "among the best two"), rows)


def reporters_area(judgment: Document) -> str | None:
    first = judgment.catchphrases[0].lower().replace(" ", "")  # the source has stray spaces inside words
    starts = {area: tuple(listed.replace(" ", "").split(",")) for area, listed in BEGINNINGS.items()}
    return next((area for area in starts if first.startswith(starts[area])), None)


def swiss_area(judgment: Document) -> str | None:
    return SWISS_PARTS.get(judgment.id.split()[2])


def accuracy(judgments: Iterable[Document], area_of: Callable[[Document], str | None]) -> dict[str, float]:
    named = [judgment for judgment in judgments if area_of(judgment)]
    pairs = list(zip(map(area_of, named), find_areas(named), strict=True))
    right = {best: sum(area in [one.id for one in found[:best]] for area, found in pairs) for best in (1, 2)}
    return {"judgments": len(named), "first": right[1] / len(named), "best two": right[2] / len(named)}
