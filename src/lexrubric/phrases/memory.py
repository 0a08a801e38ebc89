"""What a court's editors have done before: which phrases they chose, how readily, and for which cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.background import Background
from lexrubric.phrases.candidates import beginnings, find_candidates
from lexrubric.phrases.lookup import NOTHING, Lists, positions
from lexrubric.phrases.words import DETERMINER, PLURAL
from lexrubric.text.table import index_keys

COUNTS = (
    "given",  # judgments that had the phrase as a catchphrase
    "given_plural",
    "seen",  # judgments whose text held it
    "chosen",  # both
    "chance",  # `seen`, each judgment weighted by how freely its editor gave catchphrases
    "select",  # `chosen`, each judgment weighted by how few catchphrases it has
    "inside",  # judgments that held this word, and had it in a catchphrase
    "leading",  # the same, at the start of a longer one
    "ending",  # the same, at the end of a longer one
)
_USUAL = 0.03  # of a court's judgments
_PROFILE = 150  # phrases that describe an earlier case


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
        self._table = index_keys(self.keys)
        self.known = index_keys(arrays["beginning_keys"]), arrays["beginning_is_whole"]
        self.cases_of = Lists.stored("cases", arrays)
        self.phrases_of = Lists.stored("phrases", arrays)
        self.case_count = len(self.phrases_of.bounds) - 1
        self.phrase_count = int(np.count_nonzero(arrays["memory_counts"][0]))
        self.borrows = "spellings" in arrays
        if self.borrows:
            self.parts_of = Lists.stored("parts", arrays)
            self.spellings = arrays["spellings"].tobytes().decode().split("\n")

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each phrase's entry, or -1."""
        return positions(self._table, keys)

    def count(self, name: str, entries: np.ndarray) -> np.ndarray:
        """One of COUNTS for these entries, and 0 for an unknown phrase."""
        return self.arrays["memory_counts"][COUNTS.index(name)].take(entries).astype(np.float32)

    def familiarity(self, pairs: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """The share of each text's `word_pairs` that the court's judgments use as a matter of course."""
        usual = self.count("seen", self.find(pairs)) >= max(2, self.case_count * _USUAL)
        return np.diff(np.append(0, np.cumsum(usual))[bounds]) / (np.diff(bounds) + 1)


def topic_weights(counts: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """How much each phrase says about its text: a TF-IDF that gives a single mention little weight."""
    return np.log(counts + np.float32(0.3), dtype=np.float32) * np.minimum(-spreads, 9)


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
    seen, counts = np.unique(np.concatenate([case.keys for case in cases]), return_counts=True)
    others = [words, seen[counts >= max(2, len(cases) * _USUAL)]]
    others += [case.keys[profile] for case, profile in zip(cases, profiles, strict=True)]
    if borrow:
        spellings = _spellings(gold, phrases)
        part_keys, part_owners, part_weights = _parts(spellings, background)
        others.append(part_keys)
    keys = np.concatenate([phrases, np.setdiff1d(np.concatenate(others), phrases)])
    table = index_keys(keys)

    tallies = np.zeros((len(COUNTS), len(keys) + 1), np.float32)  # entry -1 reads the last column, which stays 0
    described, indexed = [], []
    for number, (case, profile) in enumerate(zip(cases, profiles, strict=True)):
        given = _count(case, table, dict(zip(COUNTS, tallies, strict=True)))
        weights = case.weights[profile] / max(float(np.linalg.norm(case.weights[profile])), 1e-9)
        described.append((positions(table, case.keys[profile]), np.full(len(profile), number), weights))
        indexed.append((np.full(len(given), number), given, np.ones(len(given))))

    arrays = {"memory_keys": keys, "memory_counts": tallies}
    arrays["beginning_keys"], arrays["beginning_is_whole"] = known_phrases(gold)
    arrays |= Lists.of(len(keys), *map(np.concatenate, zip(*described, strict=True))).arrays("cases")
    arrays |= Lists.of(len(cases), *map(np.concatenate, zip(*indexed, strict=True))).arrays("phrases")
    if borrow:
        arrays |= Lists.of(len(keys), positions(table, part_keys), part_owners, part_weights).arrays("parts")
        arrays["spellings"] = np.frombuffer("\n".join(spellings).encode(errors="replace"), np.uint8)
    return Memory(arrays)


def _count(case: Case, table: np.ndarray, tallies: dict[str, np.ndarray]) -> np.ndarray:
    """Add one judgment to the tallies, and give the entries of its catchphrases."""

    def entries(keys: Sequence[int]) -> np.ndarray:
        return np.unique(positions(table, np.array(keys, np.uint32)))

    seen = positions(table, case.keys)
    seen = seen[seen >= 0]
    given = entries([phrase.key for phrase in case.gold])
    longer = [phrase.words for phrase in case.gold if len(phrase.words) > 1]
    tallies["given"][given] += 1
    tallies["given_plural"][entries([phrase.key for phrase in case.gold if phrase.plural])] += 1
    tallies["seen"][seen] += 1
    tallies["chance"][seen] += min(1.0, len(given) / np.sqrt(len(case.keys) + 1))
    for name, marked, weight in (
        ("chosen", given, 1),
        ("select", given, 1 / np.sqrt(max(len(given), 4))),
        ("inside", entries([word for phrase in case.gold for word in phrase.words]), 1),
        ("leading", entries([words[0] for words in longer]), 1),
        ("ending", entries([words[-1] for words in longer]), 1),
    ):
        tallies[name][marked[np.isin(marked, seen, kind="table")]] += weight
    return given


def _spellings(gold: Sequence[Gold], keys: np.ndarray) -> list[str]:
    """How the editors most often wrote each phrase."""
    written: dict[int, Counter[str]] = defaultdict(Counter)
    for phrase in gold:
        written[phrase.key][phrase.text] += 1
    return [written[key].most_common(1)[0][0] for key in keys.tolist()]


def _parts(phrases: Sequence[str], background: Background) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The shorter phrases within each phrase, each with its share of the whole."""
    found = find_candidates(background.grammar.read(phrases), *NOTHING)
    owners = np.repeat(np.arange(len(phrases)), np.diff(found.bounds))
    weights = np.clip(-background.column("spread", background.find(found.keys)), 1, 8) / found.lengths
    return found.keys, owners, weights / np.bincount(owners, weights)[owners]
