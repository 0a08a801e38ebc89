"""Compiling a court's history from its indexed judgments."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.spans import Known, beginnings, find_candidates, known_phrases
from lexrubric.phrases.candidates.words import DETERMINER, PLURAL
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.history import COUNTS, History, list_arrays, rarity
from lexrubric.sparse.rows import Rows, from_entries
from lexrubric.text.table import index_keys, positions

_SPARING = 0.7  # this share of cases counts as sparingly indexed, and the rest as freely


class Gold(NamedTuple):
    key: int
    plural: bool
    text: str
    words: tuple[int, ...]  # hashes, function words left out
    beginnings: tuple[int, ...]


class Indexed(NamedTuple):
    """An indexed judgment, reduced to what a history is made of."""

    gold: list[Gold]
    keys: np.ndarray  # its candidates
    weights: np.ndarray  # of each, by `topic_weights`
    profile: np.ndarray  # the candidates that describe it best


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


def known_gold(gold: Sequence[Gold]) -> Known:
    starts = np.array([key for phrase in gold for key in phrase.beginnings], np.uint32)
    return known_phrases(starts, np.array([phrase.key for phrase in gold], np.uint32))


def compile_history(cases: Sequence[Indexed], language: Language, *, borrow: bool, keep_text: bool) -> History:
    """A history that ships does not `keep_text`. Another keeps its phrases as text only if it is to `borrow`."""
    background = language.background
    gold = [phrase for case in cases for phrase in case.gold]
    phrases = np.unique(np.array([phrase.key for phrase in gold], np.uint32))
    words = np.array([word for phrase in gold for word in phrase.words], np.uint32)
    every, spread = np.unique(np.concatenate([case.keys for case in cases]), return_counts=True)
    profiles = [case.profile for case in cases]
    if not keep_text:  # a phrase of one case alone is mostly a name, and there are many
        profiles = [one.profile[spread[np.searchsorted(every, one.keys[one.profile])] > 1] for one in cases]
    others = [words, every[spread >= max(2, len(cases) * language.constants.usual)]]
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
    arrays["beginning_keys"], arrays["beginning_is_whole"] = known_gold(gold)
    for name, lists in (("given", given), ("held", held), ("chosen", chosen)):
        owners, entries = _flat(lists)
        arrays |= list_arrays(name, from_entries(owners, entries, np.ones(len(entries)), len(cases), len(phrases)))
    described = [positions(table, case.keys[profile]) for case, profile in zip(cases, profiles, strict=True)]
    weights = [case.weights[profile] for case, profile in zip(cases, profiles, strict=True)]
    arrays |= list_arrays("described", _index(len(keys), described, weights))
    weights = [rarity(counts["seen"][entries], len(cases)) for entries in given]
    arrays |= list_arrays("indexed", _index(len(keys), given, weights))
    if borrow:
        arrays |= list_arrays(
            "parts", from_entries(positions(table, part_keys), part_owners, part_weights, len(keys), len(phrases))
        )
    if borrow and keep_text:
        arrays["spellings"] = np.frombuffer("\n".join(spellings).encode(errors="replace"), np.uint8)
    return History(arrays)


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


def _index(entry_count: int, lists: Sequence[np.ndarray], weights: Sequence[np.ndarray]) -> Rows:
    """From each entry to the cases whose list has it, weighted so that adding them up gives a cosine."""
    cases, entries = _flat(lists)
    flat = np.concatenate(weights).astype(np.float64)
    unit = flat / (np.sqrt(np.bincount(cases, flat**2))[cases] + 1e-9)
    return from_entries(entries, cases, unit, entry_count, len(lists))


def _spellings(gold: Sequence[Gold], keys: np.ndarray) -> list[str]:
    """How the editors most often wrote each phrase."""
    written: dict[int, Counter[str]] = defaultdict(Counter)
    for phrase in gold:
        written[phrase.key][phrase.text] += 1
    return [written[key].most_common(1)[0][0] for key in keys.tolist()]


def _parts(phrases: Sequence[str], background: Background) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The shorter phrases within each phrase, each with its share of the whole."""
    found = find_candidates(background.grammar.read(phrases))
    owners = np.repeat(np.arange(len(phrases)), np.diff(found.bounds))
    weights = np.clip(-background.column("spread", background.find(found.keys)), 1, 8) / found.lengths
    return found.keys, owners, weights / np.bincount(owners, weights)[owners]
