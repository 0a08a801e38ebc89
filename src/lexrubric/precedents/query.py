"""A query as overlapping windows: a judgment raises several points, and each prior case answers one."""

from typing import NamedTuple

import numpy as np

from lexrubric.precedents.terms import NO_TERM, Terms
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.tokens import Tokens

WINDOW = 100  # words; windows overlap by half

# A court that reports what was held is using a precedent. One that recites a statute shares those words with
# every case under that statute. In a language without these words, all windows weigh the same.
_REPORTING = "held observed decision ruled opined reiterated precedent bench see vide settled principle"
_RECITING = "shall section sub clause provided"
_UNREPORTED = 0.4  # the weight that a window loses by reporting nothing
_RECITED = 0.3  # the most that it loses by reciting


class Query(NamedTuple):
    tokens: Tokens
    terms: np.ndarray  # distinct and sorted
    uses: np.ndarray  # for each token, the positions of its terms in `terms`, or -1
    windows: np.ndarray  # windows by 2: the first token, and the one after the last
    weights: np.ndarray  # of each window, up to 1


def make_query(analyzer: Analyzer, terms: Terms) -> Query:
    tokens, hashes = terms
    present = hashes != NO_TERM
    distinct, positions = np.unique(hashes[present], return_inverse=True)
    uses = np.full(hashes.shape, -1, np.int32)
    uses[present] = positions
    starts = np.arange(0, max(1, len(hashes) - WINDOW // 2), WINDOW // 2)
    ends = np.minimum(starts + WINDOW, len(hashes))

    def among(words: str) -> np.ndarray:
        return np.isin(tokens.words, analyzer.tokenize([words], "en").words)

    # "The Court held" stands before what was held, so the window before counts too.
    reporting = _counts(among(_REPORTING), np.maximum(starts - WINDOW, 0), ends)
    reciting = _counts(among(_RECITING), starts, ends)
    weights = (1 - _UNREPORTED / (1 + reporting)) * (1 - _RECITED * reciting / (2 + reciting))
    return Query(tokens, distinct, uses, np.stack([starts, ends], 1), weights / weights.max())


def _counts(flags: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    running = np.concatenate([[0], np.cumsum(flags)])
    return running[ends] - running[starts]
