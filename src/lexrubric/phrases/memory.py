"""What a court's editors have done before: which phrases they chose, how readily, and for which cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.background import Background
from lexrubric.phrases.candidates import NOTHING_KNOWN, WordPairs, beginnings, find_candidates
from lexrubric.phrases.lookup import Lists
from lexrubric.phrases.words import DETERMINER, PLURAL
from lexrubric.text.table import index_keys, positions

COUNTS = (
    "given",  # judgments that had the phrase as a catchphrase
    "given_plural",
    "seen",  # judgments whose text held it
    "chosen",  # both
    "seen_by_free",  # the same two, where the editor gave catchphrases freely
    "chosen_by_free",
    "freedom",  # the sum of that of the judgments that had it
    "select",  # `chosen`, each judgment weighted by how few catchphrases it has
    "inside",  # judgments that held this word, and had it in a catchphrase
    "leading",  # the same, at the start of a longer one
    "ending",  # the same, at the end of a longer one
)
_USUAL = 0.03  # of a court's judgments
_SPARING = 0.7  # of cases count as sparingly indexed, and the rest as freely
_PROFILE = 80  # phrases that describe an earlier case


class Gold(NamedTuple):
    key: int
    plural: bool
    text: str
    words: tuple[int, ...]  # hashes, function words left out
    beginnings: tuple[int, ...]


class Case(NamedTuple):
    """An indexed judgment, reduced to what memory is made of."""

    gold: list[Gold]
    keys: np.ndarray  # its candidates
    weights: np.ndarray  # of each, by `topic_weights`


class Memory:
    """Entries below `phrase_count` are the editors' phrases; the rest are other phrases of their judgments."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.keys = arrays["memory_keys"]
        self._counts = arrays["memory_counts"].astype(np.float32)
        self._table = index_keys(self.keys)
        self.known = index_keys(arrays["beginning_keys"]), arrays["beginning_is_whole"]
        self.phrase_count = int(np.count_nonzero(self._counts[0]))
        self.freedom = arrays["freedom"]  # of each case: log of the share of known phrases in it that its editor chose
        self.case_count = len(self.freedom)
        # From a case to the phrases that it was given, that its text held, and that were both.
        self.given, self.held, self.chosen = (
            Lists.stored(name, arrays, self.case_count, self.phrase_count) for name in ("given", "held", "chosen")
        )
        # From a phrase to the cases that dwell on it, and to those that were indexed by it.
        self.described, self.indexed = (
            Lists.stored(name, arrays, len(self.keys), self.case_count) for name in ("described", "indexed")
        )
        self.borrows = "spellings" in arrays
        if self.borrows:
            self.parts_of = Lists.stored("parts", arrays, len(self.keys), self.phrase_count)
            self.spellings = arrays["spellings"].tobytes().decode().split("\n")

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each phrase's entry, or -1."""
        return positions(self._table, keys)

    def count(self, name: str, entries: np.ndarray) -> np.ndarray:
        """One of COUNTS for these entries, and 0 for an unknown phrase."""
        return self._counts[COUNTS.index(name)].take(entries)

    def familiarity(self, pairs: WordPairs, background: Background, *, wary: bool) -> np.ndarray:
        """The share of each text's pairs of words that the court's judgments use as a matter of course.

        A pair that the background lacks may be the case's own subject or another country's idiom. Only a `wary`
        reader counts it against the text.
        """
        usual = self.count("seen", self.find(pairs.keys)) >= max(2, self.case_count * _USUAL)
        counted = None if wary else background.find(pairs.keys) >= 0
        part, whole = (np.bincount(pairs.texts, marked, pairs.text_count) for marked in (usual, counted))
        return part / (whole + 1)


def topic_weights(counts: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """How much each phrase says about its text: a TF-IDF that gives a single mention little weight."""
    return np.log(counts + np.float32(0.3), dtype=np.float32) * np.minimum(-spreads, 9)


def rarity(seen: np.ndarray, case_count: int) -> np.ndarray:
    return np.log((case_count + 1) / (seen + 1))


def read_gold(background: Background, phrases: Sequence[str]) -> list[Gold]:
    words = background.grammar.read(phrases)
    keys, bounds = beginnings(words), words.tokens.bounds
    gold = {}
    for phrase, start, end in zip(phrases, bounds[:-1], bounds[1:], strict=True):
        if end > start:
            key, plural = int(keys[end - 1]), bool(words.marks[end - 1] & PLURAL)
            content = words.tokens.words[start:end][words.roles[start:end] < DETERMINER]
            text = " ".join(phrase.split())
            gold[key, plural] = Gold(key, plural, text, tuple(content.tolist()), tuple(keys[start:end].tolist()))
    return list(gold.values())


def known_phrases(gold: Sequence[Gold]) -> tuple[np.ndarray, np.ndarray]:
    """The keys of the phrases' beginnings, and which of them are whole phrases."""
    keys = np.unique(np.array([key for phrase in gold for key in phrase.beginnings], np.uint32))
    return keys, np.isin(keys, [phrase.key for phrase in gold])


def remember(cases: Sequence[Case], background: Background, *, borrow: bool) -> Memory:
    """Only a memory that is to `borrow` keeps any phrase as text."""
    gold = [phrase for case in cases for phrase in case.gold]
    phrases = np.unique(np.array([phrase.key for phrase in gold], np.uint32))
    words = np.array([word for phrase in gold for word in phrase.words], np.uint32)
    profiles = [np.argsort(-case.weights, kind="stable")[:_PROFILE] for case in cases]
    every, spread = np.unique(np.concatenate([case.keys for case in cases]), return_counts=True)
    others = [words, every[spread >= max(2, len(cases) * _USUAL)]]
    others += [case.keys[profile] for case, profile in zip(cases, profiles, strict=True)]
    if borrow:
        spellings = _spellings(gold, phrases)
        part_keys, part_owners, part_weights = _parts(spellings, background)
        others.append(part_keys)
    keys = np.concatenate([phrases, np.setdiff1d(np.concatenate(others), phrases)])
    table = index_keys(keys)

    given = [np.unique(positions(table, np.array([p.key for p in case.gold], np.uint32))) for case in cases]
    seen = [entries[entries >= 0] for entries in (positions(table, case.keys) for case in cases)]
    held = [entries[entries < len(phrases)] for entries in seen]
    chosen = [np.intersect1d(*both) for both in zip(given, held, strict=True)]
    freedom = np.log([(len(some) + 1) / (len(every) + 1) for some, every in zip(chosen, held, strict=True)])
    free = freedom > np.quantile(freedom, _SPARING)

    tallies = np.zeros((len(COUNTS), len(keys) + 1), np.float32)  # entry -1 reads the last column, which stays 0
    counts = dict(zip(COUNTS, tallies, strict=True))
    for number, case in enumerate(cases):
        counts["given"][given[number]] += 1
        counts["freedom"][given[number]] += freedom[number]
        counts["seen"][seen[number]] += 1
        counts["chosen"][chosen[number]] += 1
        counts["seen_by_free"][seen[number]] += free[number]
        counts["chosen_by_free"][chosen[number]] += free[number]
        counts["select"][chosen[number]] += 1 / np.sqrt(max(len(given[number]), 4))
        _count_words(case.gold, seen[number], table, counts)

    arrays = {"memory_keys": keys, "memory_counts": tallies.clip(-60_000, 60_000).astype(np.float16)}
    arrays["freedom"] = freedom.astype(np.float32)
    arrays["beginning_keys"], arrays["beginning_is_whole"] = known_phrases(gold)
    for name, lists in (("given", given), ("held", held), ("chosen", chosen)):
        owners, entries = _flat(lists)
        arrays |= Lists.of(len(cases), owners, entries, np.ones(len(entries))).arrays(name)
    described = [positions(table, case.keys[profile]) for case, profile in zip(cases, profiles, strict=True)]
    weights = [case.weights[profile] for case, profile in zip(cases, profiles, strict=True)]
    arrays |= _index(len(keys), described, weights).arrays("described")
    weights = [rarity(counts["seen"][entries], len(cases)) for entries in given]
    arrays |= _index(len(keys), given, weights).arrays("indexed")
    if borrow:
        arrays |= Lists.of(len(keys), positions(table, part_keys), part_owners, part_weights).arrays("parts")
        arrays["spellings"] = np.frombuffer("\n".join(spellings).encode(errors="replace"), np.uint8)
    return Memory(arrays)


def _count_words(gold: Sequence[Gold], seen: np.ndarray, table: np.ndarray, counts: dict[str, np.ndarray]) -> None:
    def entries(keys: Sequence[int]) -> np.ndarray:
        return np.unique(positions(table, np.array(keys, np.uint32)))

    counts["given_plural"][entries([phrase.key for phrase in gold if phrase.plural])] += 1
    longer = [phrase.words for phrase in gold if len(phrase.words) > 1]
    for name, marked in (
        ("inside", entries([word for phrase in gold for word in phrase.words])),
        ("leading", entries([words[0] for words in longer])),
        ("ending", entries([words[-1] for words in longer])),
    ):
        counts[name][marked[np.isin(marked, seen, kind="table")]] += 1


def _flat(lists: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    return np.repeat(np.arange(len(lists)), [len(entries) for entries in lists]), np.concatenate(lists)


def _index(entry_count: int, lists: Sequence[np.ndarray], weights: Sequence[np.ndarray]) -> Lists:
    """From each entry to the cases whose list has it, weighted so that adding them up gives a cosine."""
    cases, entries = _flat(lists)
    flat = np.concatenate(weights).astype(np.float64)
    return Lists.of(entry_count, entries, cases, flat / (np.sqrt(np.bincount(cases, flat**2))[cases] + 1e-9))


def _spellings(gold: Sequence[Gold], keys: np.ndarray) -> list[str]:
    """How the editors most often wrote each phrase."""
    written: dict[int, Counter[str]] = defaultdict(Counter)
    for phrase in gold:
        written[phrase.key][phrase.text] += 1
    return [written[key].most_common(1)[0][0] for key in keys.tolist()]


def _parts(phrases: Sequence[str], background: Background) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The shorter phrases within each phrase, each with its share of the whole."""
    found = find_candidates(background.grammar.read(phrases), *NOTHING_KNOWN)
    owners = np.repeat(np.arange(len(phrases)), np.diff(found.bounds))
    weights = np.clip(-background.column("spread", background.find(found.keys)), 1, 8) / found.lengths
    return found.keys, owners, weights / np.bincount(owners, weights)[owners]
