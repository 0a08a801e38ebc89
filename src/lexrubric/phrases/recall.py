"""What a court's memory says of a new judgment: features of its phrases, and phrases to borrow from earlier cases."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.features import Features, Shortlist, over_words
from lexrubric.phrases.lookup import Lists
from lexrubric.phrases.memory import Memory, rarity

_NEIGHBOURS = 100
_BORROWED = 80  # for each judgment


class Recalled(NamedTuple):
    features: Features  # of the shortlist, and then of the borrowed phrases
    borrowed: np.ndarray  # entries in the memory
    borrowers: np.ndarray  # the text that each is for


def recall(listed: Shortlist, described: Features, memory: Memory) -> Recalled:
    count = len(listed.found.bounds) - 1
    leads = np.flatnonzero(listed.leads & (listed.remembered >= 0))
    texts, entries = listed.texts[leads], listed.remembered[leads]
    mentions = np.log1p(described["count"][leads])

    def cosines(index: Lists, weights: np.ndarray) -> np.ndarray:
        norms = np.sqrt(np.bincount(texts, weights**2, count)) + 1e-9
        return index.add(np.zeros((count, memory.case_count), np.float32), texts, entries, weights / norms[texts])

    # Earlier cases are near by what they dwell on, or by having been given phrases that this text holds.
    similar = cosines(memory.described, described["tfidf"][leads])
    known = (entries < memory.phrase_count) * rarity(memory.count("seen", entries), memory.case_count)
    by_topic, by_index = _Neighbours(similar, memory), _Neighbours(cosines(memory.indexed, mentions * known), memory)

    by_phrase = {"votes": by_topic.votes(memory.given, 20), "near_votes": by_topic.votes(memory.given, 3)}
    by_phrase["index_votes"] = by_index.votes(memory.given, 20)
    by_text = {"nearest": similar.max(axis=1)}
    for name, neighbours in (("topic", by_topic), ("index", by_index)):
        by_phrase[f"{name}_chosen"] = neighbours.votes(memory.chosen)
        by_phrase[f"{name}_rate"] = by_phrase[f"{name}_chosen"] / (neighbours.votes(memory.held) + np.float32(0.02))
        by_text[f"{name}_freedom"] = (neighbours.shares() * memory.freedom[neighbours.cases]).sum(axis=1)
    borrowers = borrowed = np.empty(0, np.int64)
    if memory.borrows:
        for name, strength in (("covered", np.ones(len(texts))), ("echoed", mentions)):
            by_phrase[name] = memory.parts_of.add(_phrase_table(count, memory), texts, entries, strength)
        borrowers, borrowed = _borrow(listed, by_phrase, memory)

    owners, remembered = np.append(listed.texts, borrowers), np.append(listed.remembered, borrowed)
    cells = owners * (memory.phrase_count + 1) + np.minimum(remembered, memory.phrase_count) % (memory.phrase_count + 1)
    features = {name: table.take(cells) for name, table in by_phrase.items()}
    features |= {name: values.take(owners) for name, values in by_text.items()}
    features |= _record(memory, remembered, np.append(listed.plural, np.zeros(len(borrowed), bool)))
    return Recalled(features | _word_records(listed, memory), borrowed, borrowers)


class _Neighbours:
    """The earlier cases that are nearest to each text, nearest first."""

    def __init__(self, similarity: np.ndarray, memory: Memory) -> None:
        self.cases = np.argsort(-similarity, axis=1, kind="stable")[:, :_NEIGHBOURS]
        self._weights = np.take_along_axis(similarity, self.cases, axis=1) ** 2
        self._memory = memory

    def shares(self, count: int = _NEIGHBOURS) -> np.ndarray:
        return self._weights[:, :count] / (self._weights[:, :count].sum(axis=1, keepdims=True) + 1e-9)

    def votes(self, lists: Lists, count: int = _NEIGHBOURS) -> np.ndarray:
        """For each text and phrase, the weighted share of its `count` nearest cases that have the phrase in `lists`."""
        cases = self.cases[:, :count]
        texts = np.repeat(np.arange(len(cases)), cases.shape[1])
        return lists.add(_phrase_table(len(cases), self._memory), texts, cases.ravel(), self.shares(count).ravel())


def _phrase_table(text_count: int, memory: Memory) -> np.ndarray:
    """A column for each of the editors' phrases, and a last one of zeros that stands for every other phrase."""
    return np.zeros((text_count, memory.phrase_count + 1), np.float32)


def _borrow(listed: Shortlist, by_phrase: Features, memory: Memory) -> tuple[np.ndarray, np.ndarray]:
    """The editors' phrases that each text lacks, but that its neighbours have or its own words come close to."""
    popularity = memory.count("given", np.arange(memory.phrase_count)) / memory.case_count
    support = (by_phrase["votes"] + by_phrase["index_votes"])[:, :-1] / 2 + popularity
    promise = support * (0.1 + by_phrase["covered"][:, :-1])
    quoted = (listed.remembered >= 0) & (listed.remembered < memory.phrase_count)
    promise[listed.texts[quoted], listed.remembered[quoted]] = 0
    best = np.argsort(-promise, axis=1, kind="stable")[:, :_BORROWED]
    texts, ranks = np.nonzero(np.take_along_axis(promise, best, axis=1))
    return texts, best[texts, ranks]


def _record(memory: Memory, entries: np.ndarray, plural: np.ndarray) -> Features:
    given, seen, chosen = (memory.count(name, entries) for name in ("given", "seen", "chosen"))
    seen_by_free, chosen_by_free = memory.count("seen_by_free", entries), memory.count("chosen_by_free", entries)
    plurals = memory.count("given_plural", entries)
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
        "select_rate": memory.count("select", entries) / (seen + 1),
        "freedom": memory.count("freedom", entries) / np.maximum(given, 1),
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
