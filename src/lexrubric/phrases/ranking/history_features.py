"""What a court's history says of a new judgment: features of its phrases, and phrases to borrow from earlier cases."""

import numpy as np

from lexrubric.phrases.constants import Constants
from lexrubric.phrases.ranking.history import History, rarity
from lexrubric.phrases.ranking.shortlist import Shortlist
from lexrubric.phrases.ranking.text_features import Features, over_words
from lexrubric.sparse.products import add_rows
from lexrubric.sparse.rows import Rows, from_grid

_PRIOR = 0.02  # keeps a rate from a few cases near 0
_UNCOVERED = 0.1  # the promise of a phrase none of whose words the text holds, against one that has them all


class SimilarCases:
    """What the earlier cases that are nearest to each text say of every phrase that the editors have used."""

    def __init__(self, listed: Shortlist, described: Features, history: History, constants: Constants) -> None:
        self._listed, self._history, self._constants = listed, history, constants
        count = len(listed.found.bounds) - 1
        leads = np.flatnonzero(listed.leads & (listed.in_history >= 0))
        texts, entries = listed.texts[leads], listed.in_history[leads]
        mentions = np.log1p(described["count"][leads])

        def nearest(index: Rows, weights: np.ndarray) -> _Neighbours:
            norms = np.sqrt(np.bincount(texts, weights**2, count)) + 1e-9
            totals = np.zeros((count, history.case_count), np.float32)
            return _Neighbours(add_rows(index, totals, texts, entries, weights / norms[texts]), history, constants)

        # Earlier cases are near by what they dwell on, or by having been given phrases that this text holds.
        known = (entries < history.phrase_count) * rarity(history.count("seen", entries), history.case_count)
        by_topic = nearest(history.described, described["tfidf"][leads])
        by_index = nearest(history.indexed, mentions * known)
        self._by_text = by_text = {"nearest": by_topic.closest}
        self._by_phrase = by_phrase = {
            "votes": by_topic.votes(history.given, constants.voters),
            "near_votes": by_topic.votes(history.given, constants.nearest_voters),
            "index_votes": by_index.votes(history.given, constants.voters),
        }
        for name, neighbours in (("topic", by_topic), ("index", by_index)):
            chosen = by_phrase[f"{name}_chosen"] = neighbours.votes(history.chosen)
            by_phrase[f"{name}_rate"] = chosen / (neighbours.votes(history.held) + np.float32(_PRIOR))
            by_text[f"{name}_freedom"] = (neighbours.shares() * history.freedom[neighbours.cases]).sum(axis=1)
        if history.borrows:
            for name, strength in (("covered", np.ones(len(texts))), ("echoed", mentions)):
                by_phrase[name] = add_rows(history.parts_of, _phrase_table(count, history), texts, entries, strength)

    def borrow(self, spellable: np.ndarray) -> np.ndarray:
        """For each text and phrase, whether to try it: the text lacks it, but its neighbours or words suggest it."""
        listed, history, by_phrase = self._listed, self._history, self._by_phrase
        popularity = history.count("given", np.arange(history.phrase_count)) / history.case_count
        support = (by_phrase["votes"] + by_phrase["index_votes"])[:, :-1] / 2 + popularity
        promise = support * (_UNCOVERED + by_phrase["covered"][:, :-1]) * spellable
        quoted = (listed.in_history >= 0) & (listed.in_history < history.phrase_count)
        promise[listed.texts[quoted], listed.in_history[quoted]] = 0
        return marks_best(promise, self._constants.borrowed)

    def features(self, owners: np.ndarray, entries: np.ndarray, plural: np.ndarray) -> Features:
        """For rows that each have a text, an entry in the history or -1, and a number."""
        width = self._history.phrase_count + 1
        cells = owners * width + np.minimum(entries, width - 1) % width
        features = {name: table.take(cells) for name, table in self._by_phrase.items()}
        features |= {name: values.take(owners) for name, values in self._by_text.items()}
        return features | _record(self._history, entries, plural) | _word_records(self._listed, self._history)


def marks_best(values: np.ndarray, count: int) -> np.ndarray:
    """True at the `count` largest positive values of each row. Of equal ones, the first are taken."""
    columns = np.broadcast_to(np.arange(values.shape[1], dtype=np.int32), values.shape)
    return from_grid(columns, values, values.shape[1]).marks_strongest(count).reshape(values.shape)


class _Neighbours:
    """The earlier cases that are nearest to each text, nearest first."""

    def __init__(self, similarity: np.ndarray, history: History, constants: Constants) -> None:
        self.cases = np.argsort(-similarity, axis=1, kind="stable")[:, : constants.neighbours]
        self.closest = similarity.max(axis=1)
        self._weights = np.take_along_axis(similarity, self.cases, axis=1) ** 2
        self._memory = history

    def shares(self, count: int | None = None) -> np.ndarray:
        return self._weights[:, :count] / (self._weights[:, :count].sum(axis=1, keepdims=True) + 1e-9)

    def votes(self, lists: Rows, count: int | None = None) -> np.ndarray:
        """For each text and phrase, the weighted share of its `count` nearest cases that have the phrase in `lists`."""
        cases = self.cases[:, :count]
        texts = np.repeat(np.arange(len(cases)), cases.shape[1])
        return add_rows(
            lists, _phrase_table(len(cases), self._memory), texts, cases.ravel(), self.shares(count).ravel()
        )


def _phrase_table(text_count: int, history: History) -> np.ndarray:
    """A column for each of the editors' phrases, and a last one of zeros that stands for every other phrase."""
    return np.zeros((text_count, history.phrase_count + 1), np.float32)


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
        "chosen_rate": (chosen + _PRIOR) / (seen + 1),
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
