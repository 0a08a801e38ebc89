"""Ranking every indexed document: by its wording, by that of the best matches, and by who cites it."""

from typing import NamedTuple

import numpy as np

from lexrubric.precedents.index import Index, Snapshot
from lexrubric.precedents.query import Query
from lexrubric.precedents.terms import NO_TERM, find_terms, searched_text
from lexrubric.precedents.wording import (
    SMALLEST_COLLECTION,
    Gathered,
    as_whole,
    by_windows,
    counts_of,
    gather,
    rarities_of,
)

# The weight of each signal for a statement of facts, and for a whole judgment, which often quotes its precedents.
# Between the two lengths, in words, the weights blend.
_WEIGHTS = {
    "windows": (0.33, 1.0),
    "whole": (0.53, 0.0),
    "legal terms": (1.0, 0.0),
    "feedback": (0.14, 0.0),
    "votes": (1.1, 0.5),
    "cited": (1.1, 0.3),
    "citing": (1.4, 0.0),
    "length": (-0.35, 0.0),
}
_LENGTHS = (1200, 3000)
_VOTERS = 20
_VOTE_DECAY = 3.0  # a voter with two thirds of the best score has 1/e of its vote
_FEEDBACK_CASES = 10
_FEEDBACK_WORDS = 60
_FEEDBACK_CHARACTERS = 60_000


class Channel(NamedTuple):
    """A query's words, or their meanings, and where the index has them."""

    query: Query
    gathered: Gathered

    def weights(self, *, pairs: bool) -> np.ndarray:
        """Of each term: higher if it is rare in the index, and if the query repeats it."""
        uses = self.query.uses if pairs else self.query.uses[:, :1]
        counts = np.bincount(uses[uses >= 0], minlength=len(self.query.terms))
        return np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) * self.gathered.rarities

    def terms_of(self, document: int) -> np.ndarray:
        """The positions of the query's terms that a document has."""
        return self.gathered.bounds.searchsorted(np.flatnonzero(self.gathered.documents == document), "right") - 1


class Ranking(NamedTuple):
    """An item for each document."""

    merits: np.ndarray  # about the standard deviations by which it stands out; -inf if nothing speaks for it
    coverage: np.ndarray  # the share of the query's weight that it has
    best_windows: np.ndarray
    by_meaning: np.ndarray  # whether it was compared through the lexicon alone


def rank(
    index: Index,
    snapshot: Snapshot,
    words: Channel,
    meanings: Channel | None,
    legal_terms: Channel | None,
    foreign: np.ndarray,
    excluded: np.ndarray,
) -> Ranking:
    """`foreign` marks the documents in another language than the query's, and `excluded` the query's own copies."""
    shares, best_windows = by_windows(words.query, words.gathered, np.flatnonzero(excluded))
    coverage = as_whole(words.gathered, words.weights(pairs=False))
    native = ~excluded & ~foreign if meanings else ~excluded
    windows, whole = _standardised(shares, native), _standardised(coverage, native)
    if meanings:
        shares, translated_windows = by_windows(meanings.query, meanings.gathered, np.flatnonzero(excluded))
        translated = as_whole(meanings.gathered, meanings.weights(pairs=True))
        windows = np.where(foreign, _standardised(shares, ~excluded), windows)
        whole = _standardised(translated, ~excluded) * np.where(foreign, 1, 0.5) + np.where(foreign, 0, whole / 2)
        coverage, best_windows = (
            np.where(foreign, translated, coverage),
            np.where(foreign, translated_windows, best_windows),
        )
    length = np.interp(np.log(len(words.query.uses)), np.log(_LENGTHS), (0, 1))
    weights = {name: (1 - length) * facts + length * judgment for name, (facts, judgment) in _WEIGHTS.items()}
    signals = {"windows": windows, "whole": whole}
    worded = coverage > 0
    if legal_terms:
        in_legal_terms = as_whole(legal_terms.gathered, legal_terms.weights(pairs=True))
        signals["legal terms"], worded = _standardised(in_legal_terms, ~excluded), worded | (in_legal_terms > 0)
    wording = np.where(worded & ~excluded, sum(weights[name] * signal for name, signal in signals.items()), -np.inf)
    voters, votes = _voters(wording, snapshot.works)
    signals |= _citation_signals(snapshot, voters, votes, excluded)
    # Fame alone does not make a case relevant.
    signals["cited"] *= np.clip(whole + signals["votes"], 0, 1)
    if weights["feedback"]:
        signals["feedback"] = _standardised(_feedback(index, snapshot, voters, votes), ~excluded)
    signals["length"] = _length(snapshot)
    merits = sum(weights[name] * signal for name, signal in signals.items())
    merits = np.where(~excluded & (worded | (signals["votes"] > 0)), merits, -np.inf)
    return Ranking(merits, coverage, best_windows, foreign & bool(meanings))


def _standardised(values: np.ndarray, among: np.ndarray) -> np.ndarray:
    sample = values[among].astype(np.float64)
    population = max(len(sample), SMALLEST_COLLECTION)
    mean = sample.sum() / population
    return (values - mean) / np.sqrt(max(np.square(sample).sum() / population - mean**2, 1e-18))


def _length(snapshot: Snapshot) -> np.ndarray:
    """Long judgments are cited more, and have more words of any query, than they deserve."""
    return np.log((snapshot.words + 50) / (snapshot.words.sum() / max(len(snapshot.words), 1) + 50)).clip(-2, 2)


def _voters(wording: np.ndarray, works: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best matches so far, one version of each, and their shares of the vote."""
    best = np.argsort(-wording, kind="stable")[: 3 * _VOTERS]
    best = best[np.sort(np.unique(works[best], return_index=True)[1])]
    best = best[wording[best] > 0][:_VOTERS]
    votes = np.exp(_VOTE_DECAY * (wording[best] / wording[best].max(initial=1e-9) - 1))
    return best, votes / max(votes.sum(), 1e-9)


def _citation_signals(
    snapshot: Snapshot, voters: np.ndarray, votes: np.ndarray, excluded: np.ndarray
) -> dict[str, np.ndarray]:
    works, count = snapshot.works, len(snapshot.works)
    citing, cited = snapshot.links[:, ~np.isin(snapshot.links[0], works[excluded])]
    vote = np.bincount(works[voters], votes, count)
    return {
        "votes": 5 * np.sqrt(np.bincount(cited, vote[citing], count))[works],  # the best matches cite it
        "citing": 10 * np.bincount(citing, vote[cited], count)[works],  # it cites them
        "cited": np.log1p(np.bincount(cited, minlength=count))[works],  # any case cites it
    }


def _feedback(index: Index, snapshot: Snapshot, voters: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """The fit to the words that mark the best matches, which are often the legal terms for the query's plain ones."""
    best = index.stored(snapshot.keys[voters[:_FEEDBACK_CASES]].tolist(), with_text=True)
    counted = []
    for document, _ in best.values():
        opening = searched_text(document)[:_FEEDBACK_CHARACTERS]
        words = find_terms(snapshot.analyzer, [opening], document.lang).hashes[:, 0]
        counted.append(np.unique(words[words != NO_TERM], return_counts=True))
    if not counted:
        return np.zeros(len(snapshot.keys))
    terms = np.unique(np.concatenate([words for words, _ in counted]))
    having, centre = counts_of(snapshot, terms), np.zeros(len(terms))
    rarities = rarities_of(having, len(snapshot.keys))
    for (words, counts), vote in zip(counted, votes, strict=False):
        at = terms.searchsorted(words)
        vector = (1 + np.log(counts)) * rarities[at]
        centre[at] += vote * vector / (np.linalg.norm(vector) + 1e-9)
    centre[having < 2] = 0  # a word of one case leads to no other
    chosen = np.argsort(-centre, kind="stable")[:_FEEDBACK_WORDS]
    return as_whole(gather(snapshot, terms[chosen]), centre[chosen])
