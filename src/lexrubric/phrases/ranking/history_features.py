"""What a court's history says of a new judgment: features of its phrases, and phrases to borrow from earlier cases."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.ranking.history import History, rarity
from lexrubric.phrases.ranking.text_features import Features, Shortlist, over_words
from lexrubric.sparse.products import add_rows
from lexrubric.sparse.rows import Rows

_NEIGHBOURS = 100
_BORROWED = 80  # for each judgment


class FromHistory(NamedTuple):
    features: Features  # of the shortlist, and then of the borrowed phrases
    borrowed: np.ndarray  # entries in the history
    borrowers: np.ndarray  # the text that each is for


def consult_history(listed: Shortlist, described: Features, history: History) -> FromHistory:
    count = len(listed.found.bounds) - 1
    leads = np.flatnonzero(listed.leads & (listed.in_history >= 0))
    texts, entries = listed.texts[leads], listed.in_history[leads]
    mentions = np.log1p(described["count"][leads])

    def cosines(index: Rows, weights: np.ndarray) -> np.ndarray:
        norms = np.sqrt(np.bincount(texts, weights**2, count)) + 1e-9
        return add_rows(
            index, np.zeros((count, history.case_count), np.float32), texts, entries, weights / norms[texts]
        )

    # Earlier cases are near by what they dwell on, or by having been given phrases that this text holds.
    similar = cosines(history.described, described["tfidf"][leads])
    known = (entries < history.phrase_count) * rarity(history.count("seen", entries), history.case_count)
    by_topic, by_index = _Neighbours(similar, history), _Neighbours(cosines(history.indexed, mentions * known), history)

    by_phrase = {"votes": by_topic.votes(history.given, 20), "near_votes": by_topic.votes(history.given, 3)}
    by_phrase["index_votes"] = by_index.votes(history.given, 20)
    by_text = {"nearest": similar.max(axis=1)}
    for name, neighbours in (("topic", by_topic), ("index", by_index)):
        by_phrase[f"{name}_chosen"] = neighbours.votes(history.chosen)
        by_phrase[f"{name}_rate"] = by_phrase[f"{name}_chosen"] / (neighbours.votes(history.held) + np.float32(0.02))
        by_text[f"{name}_freedom"] = (neighbours.shares() * history.freedom[neighbours.cases]).sum(axis=1)
    borrowers = borrowed = np.empty(0, np.int64)
    if history.borrows:
        for name, strength in (("covered", np.ones(len(texts))), ("echoed", mentions)):
            by_phrase[name] = add_rows(history.parts_of, _phrase_table(count, history), texts, entries, strength)
        borrowers, borrowed = _borrow(listed, by_phrase, history)

    owners, in_history = np.append(listed.texts, borrowers), np.append(listed.in_history, borrowed)
    cells = owners * (history.phrase_count + 1) + np.minimum(in_history, history.phrase_count) % (
        history.phrase_count + 1
    )
    features = {name: table.take(cells) for name, table in by_phrase.items()}
    features |= {name: values.take(owners) for name, values in by_text.items()}
    features |= _record(history, in_history, np.append(listed.plural, np.zeros(len(borrowed), bool)))
    return FromHistory(features | _word_records(listed, history), borrowed, borrowers)


class _Neighbours:
    """The earlier cases that are nearest to each text, nearest first."""

    def __init__(self, similarity: np.ndarray, history: History) -> None:
        self.cases = np.argsort(-similarity, axis=1, kind="stable")[:, :_NEIGHBOURS]
        self._weights = np.take_along_axis(similarity, self.cases, axis=1) ** 2
        self._memory = history

    def shares(self, count: int = _NEIGHBOURS) -> np.ndarray:
        return self._weights[:, :count] / (self._weights[:, :count].sum(axis=1, keepdims=True) + 1e-9)

    def votes(self, lists: Rows, count: int = _NEIGHBOURS) -> np.ndarray:
        """For each text and phrase, the weighted share of its `count` nearest cases that have the phrase in `lists`."""
        cases = self.cases[:, :count]
        texts = np.repeat(np.arange(len(cases)), cases.shape[1])
        return add_rows(
            lists, _phrase_table(len(cases), self._memory), texts, cases.ravel(), self.shares(count).ravel()
        )


def _phrase_table(text_count: int, history: History) -> np.ndarray:
    """A column for each of the editors' phrases, and a last one of zeros that stands for every other phrase."""
    return np.zeros((text_count, history.phrase_count + 1), np.float32)


def _borrow(listed: Shortlist, by_phrase: Features, history: History) -> tuple[np.ndarray, np.ndarray]:
    """The editors' phrases that each text lacks, but that its neighbours have or its own words come close to."""
    popularity = history.count("given", np.arange(history.phrase_count)) / history.case_count
    support = (by_phrase["votes"] + by_phrase["index_votes"])[:, :-1] / 2 + popularity
    promise = support * (0.1 + by_phrase["covered"][:, :-1])
    quoted = (listed.in_history >= 0) & (listed.in_history < history.phrase_count)
    promise[listed.texts[quoted], listed.in_history[quoted]] = 0
    best = np.argsort(-promise, axis=1, kind="stable")[:, :_BORROWED]
    texts, ranks = np.nonzero(np.take_along_axis(promise, best, axis=1))
    return texts, best[texts, ranks]


def _record(history: History, entries: np.ndarray, plural: np.ndarray) -> Features:
    given, seen, chosen = (history.count(name, entries) for name in ("given", "seen", "chosen"))
    seen_by_free, chosen_by_free = history.count("seen_by_free", entries), history.count("chosen_by_free", entries)
    plurals = history.count("given_plural", entries)
    in_form = np.where(plural, plurals, given - plurals)
    return {
        "given": given,
        "given_in_form": in_form,
        "given_unseen": given - chosen,
        "seen": seen,
        "seen_by_free": seen_by_free,
        "chosen_rate": (chosen + 0.02) / (seen + 1),
        "form_rate": in_form / (seen + 1),
        "free_rate": chosen_by_free / (seen_by_free + 1),
        "sparing_rate": (chosen - chosen_by_free) / (seen - seen_by_free + 1),
        "select_rate": history.count("select", entries) / (seen + 1),
        "freedom": history.count("freedom", entries) / np.maximum(given, 1),
    }


def _word_records(listed: Shortlist, history: History) -> Features:
    entries = history.find(listed.words.tokens.words)
    seen = history.count("seen", entries) + 1
    inside = history.count("inside", entries) / seen
    firsts, lasts = entries[listed.starts], entries[listed.ends]
    return {
        "word_inside": over_words(listed, inside)[1],
        "first_inside": inside[listed.starts],
        "last_inside": inside[listed.ends],
        "first_leading": history.count("leading", firsts) / seen[listed.starts],
        "last_ending": history.count("ending", lasts) / seen[listed.ends],
    }
