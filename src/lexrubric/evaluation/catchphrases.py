"""Scoring ranked catchphrases against the editors' own. A match is exact, but for case and punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import fmean

from lexrubric.document import Document
from lexrubric.evaluation.ranking import average_precision, hits, precision_at, recall_at
from lexrubric.evaluation.report import Miss

DEPTH = 100
AVERAGES = (
    "Each figure is a mean over judgments, on the raw best 100. Average precision is divided by all of a "
    "judgment's catchphrases, found or not. soft_f1@10 compares sets of words instead of whole phrases."
)
_WORST = 10
_LISTED = 5


def normal_form(phrase: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", phrase).casefold()))


def judgment_measures(ranked: Sequence[str], catchphrases: Sequence[str]) -> dict[str, float]:
    gold, proposed = set(map(normal_form, catchphrases)), list(map(normal_form, ranked[:DEPTH]))
    found = hits(proposed, gold)
    wanted, given = ({w for phrase in side for w in phrase.split() if len(w) > 3} for side in (gold, proposed[:10]))
    return {
        "map": average_precision(found, len(gold)),
        "r_precision": precision_at(found, len(gold)),
        "p@10": precision_at(found, 10),
        "r@100": recall_at(found, len(gold), DEPTH),
        "soft_f1@10": 2 * len(wanted & given) / max(1, len(wanted) + len(given)),
    }


def summarise(judged: Sequence[tuple[Document, Sequence[str]]]) -> tuple[dict[str, float], tuple[Miss, ...]]:
    """The mean measures of judgments paired with their rankings, and the judgments that fared worst."""
    rows = [judgment_measures(ranked, judgment.catchphrases) for judgment, ranked in judged]
    worst = sorted(range(len(rows)), key=lambda at: rows[at]["map"])[:_WORST]
    means = {name: fmean(row[name] for row in rows) for name in rows[0]}
    return means, tuple(_miss(*judged[at], rows[at]["map"]) for at in worst)


def _miss(judgment: Document, ranked: Sequence[str], score: float) -> Miss:
    gold, best = set(map(normal_form, judgment.catchphrases)), set(map(normal_form, ranked[:10]))
    missed = [phrase for phrase in judgment.catchphrases if normal_form(phrase) not in best]
    wrong = [phrase for phrase in ranked[:10] if normal_form(phrase) not in gold]
    return Miss(judgment.id, score, tuple(missed[:_LISTED]), tuple(wrong[:_LISTED]))
