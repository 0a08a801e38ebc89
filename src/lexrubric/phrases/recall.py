"""What a court's memory says of a new judgment: features of its phrases, and phrases to borrow from earlier cases."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.features import Features, Shortlist, over_words
from lexrubric.phrases.memory import Memory

_NEIGHBOURS = (3, 20)
_BORROWED = 80  # for each judgment


class Recalled(NamedTuple):
    features: Features  # of the shortlist, and then of the borrowed phrases
    borrowed: np.ndarray  # entries in the memory
    borrowers: np.ndarray  # the text that each is for


def recall(listed: Shortlist, described: Features, memory: Memory) -> Recalled:
    count = len(listed.found.bounds) - 1
    leads = np.flatnonzero(listed.leads)
    texts, entries, weights = listed.texts[leads], listed.remembered[leads], described["tfidf"][leads]
    norms = np.sqrt(np.bincount(texts, weights**2, count)) + 1e-9
    similar = memory.cases_of.add(
        np.zeros((count, memory.case_count), np.float32), texts, entries, weights / norms[texts]
    )

    # A column for each of the editors' phrases, and a last one of zeros for every other phrase.
    shape = (count, memory.phrase_count + 1)
    nearest = np.argsort(-similar, axis=1, kind="stable")
    by_phrase = {f"votes_{k}": _votes(similar, nearest[:, :k], memory, shape) for k in _NEIGHBOURS}
    borrowers = borrowed = np.empty(0, np.int64)
    if memory.borrows:
        for name, strength in (("covered", np.ones(len(texts))), ("echoed", np.log1p(described["count"][leads]))):
            by_phrase[name] = memory.parts_of.add(np.zeros(shape, np.float32), texts, entries, strength)
        borrowers, borrowed = _borrow(listed, by_phrase, memory)

    texts, entries = np.append(listed.texts, borrowers), np.append(listed.remembered, borrowed)
    phrases = np.minimum(entries, memory.phrase_count)
    features = {name: values[texts, phrases] for name, values in by_phrase.items()}
    features["nearest"] = similar.max(axis=1)[texts]
    features |= _record(memory, entries, np.append(listed.plural, np.zeros(len(borrowed), bool)))
    features |= _word_records(listed, memory)
    return Recalled(features, borrowed, borrowers)


def _votes(similar: np.ndarray, nearest: np.ndarray, memory: Memory, shape: tuple[int, int]) -> np.ndarray:
    weights = np.take_along_axis(similar, nearest, axis=1) ** 2
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    texts = np.repeat(np.arange(len(similar)), nearest.shape[1])
    return memory.phrases_of.add(np.zeros(shape, np.float32), texts, nearest.ravel(), weights.ravel())


def _borrow(listed: Shortlist, by_phrase: Features, memory: Memory) -> tuple[np.ndarray, np.ndarray]:
    """The editors' phrases that each text lacks, but that its neighbours have or its own words come close to."""
    popularity = memory.count("given", np.arange(memory.phrase_count)) / memory.case_count
    support = by_phrase[f"votes_{_NEIGHBOURS[-1]}"][:, :-1] + popularity
    promise = support * (0.1 + by_phrase["covered"][:, :-1])
    quoted = (listed.remembered >= 0) & (listed.remembered < memory.phrase_count)
    promise[listed.texts[quoted], listed.remembered[quoted]] = 0
    best = np.argsort(-promise, axis=1, kind="stable")[:, :_BORROWED]
    texts, ranks = np.nonzero(np.take_along_axis(promise, best, axis=1))
    return texts, best[texts, ranks]


def _record(memory: Memory, entries: np.ndarray, plural: np.ndarray) -> Features:
    given, plurals, seen, chosen, chance, select = (
        memory.count(name, entries) for name in ("given", "given_plural", "seen", "chosen", "chance", "select")
    )
    in_form = np.where(plural, plurals, given - plurals)
    return {
        "given": given,
        "given_in_form": in_form,
        "given_unseen": given - chosen,
        "seen": seen,
        "chosen_rate": (chosen + 0.02) / (seen + 1),
        "form_rate": in_form / (seen + 1),
        "chosen_by_chance": (chosen + 0.05) / (chance + 0.3),
        "select_rate": select / (seen + 1),
    }


def _word_records(listed: Shortlist, memory: Memory) -> Features:
    entries = memory.find(listed.words.tokens.words)
    seen = memory.count("seen", entries) + 1
    inside = memory.count("inside", entries) / seen
    firsts, lasts = entries[listed.starts], entries[listed.ends]
    return {
        "word_inside": over_words(listed, inside)[1],
        "first_inside": inside[listed.starts],
        "last_inside": inside[listed.ends],
        "first_leading": memory.count("leading", firsts) / seen[listed.starts],
        "last_ending": memory.count("ending", lasts) / seen[listed.ends],
    }
