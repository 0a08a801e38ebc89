"""Which of a document's concepts are likely to be wrong."""

import re
from collections.abc import Sequence

import numpy as np

from lexrubric.concepts.audit.catalogue import Catalogue
from lexrubric.concepts.network import probability
from lexrubric.document import Document
from lexrubric.thesaurus import Thesaurus

# The log-odds that a concept is wrong. They are rounded from logistic regressions on EU acts of 2020-2023 and on
# Czech bills, each with a planted concept.
_BASE = -2.3
_BY_LOG_SCORE = -0.6
_BY_SAME_DOMAIN = -0.9  # the log of one more than the number of the document's other concepts in its domain
_BY_KINSHIP = -3.8  # the root of its nearness to them in the thesaurus
_BY_PRECEDENT = -3.2  # how closely the catalogue has used it with them before
_BY_NAME = -1.7  # the share of its name's words that the document has
# Where several concepts look wrong, the model has more likely misread the document than the indexer has.
_BY_RIVALS = -0.75  # the log of the others' summed odds
_LEAST_RIVALRY = 0.3
_DOUBTFUL_FROM = -1.0

_USUAL_NAME_SHARE = 0.45  # for a concept with no name in the document's language
_STEM = 6  # letters


def doubts(
    document: Document,
    ids: Sequence[str],
    scores: np.ndarray,
    kinship: np.ndarray,
    thesaurus: Thesaurus,
    catalogue: Catalogue,
) -> dict[str, float]:
    """The concepts that look wrong, worst first, each with the chance that it is.

    Never doubted are the catalogue's habits, and a concept whose score is 0, which the model does not know.
    """
    domains = [set(thesaurus.at_level(id, "domain")) for id in ids]
    in_domain = [sum(bool(own & other) for other in domains) - bool(own) for own in domains]
    judged = (scores > 0) & ~np.array([catalogue.is_habit(id, frozenset(ids)) for id in ids], bool)
    text = f"{document.title}\n{document.text}".lower()
    names = [thesaurus.concepts[id].labels.get(document.lang or "") if id in thesaurus.concepts else None for id in ids]
    log_odds = (
        _BASE
        + _BY_LOG_SCORE * np.log(np.where(judged, scores, 1), dtype=np.float64)
        + _BY_SAME_DOMAIN * np.log1p(in_domain)
        + _BY_KINSHIP * np.sqrt(kinship)
        + _BY_PRECEDENT * np.array([catalogue.precedent(id, frozenset(ids)) for id in ids])
        + _BY_NAME * np.array([_share_in(text, name) for name in names])
    )
    odds = np.exp(log_odds) * judged
    log_odds += _BY_RIVALS * np.log(odds.sum() - odds + _LEAST_RIVALRY)
    doubted = [at for at in np.argsort(-log_odds).tolist() if judged[at] and log_odds[at] >= _DOUBTFUL_FROM]
    return {ids[at]: float(probability(log_odds[at])) for at in doubted}


def _share_in(text: str, name: str | None) -> float:
    stems = [word[:_STEM] for word in re.findall(r"\w{3,}", (name or "").lower())]
    # The stem comes first in the pattern, which lets the search skip through a long text.
    begun = [re.search(rf"{stem}(?<!\w{stem})", text) is not None for stem in stems]
    return sum(begun) / len(begun) if begun else _USUAL_NAME_SHARE
