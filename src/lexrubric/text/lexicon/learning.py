"""Making a dictionary from translated terms and texts, and from a glossary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.letters import spell
from lexrubric.text.lexicon import Lexicon
from lexrubric.text.lexicon.alignment import Spans, aligned_passages, word_links, word_pairs
from lexrubric.text.lexicon.words import (
    FUNCTION_WORD,
    LONGEST_WORD,
    SHORTEST_ROOT,
    UNTRANSLATED,
    Entries,
    beginning_key,
    ending_key,
    spelling_key,
)
from lexrubric.text.tokens import NUMBER, Tokens

Glossary = Mapping[str, str | None]
"""Words and their translations. None marks an everyday or formulaic word, which tells no subject.

Such a word after a hyphen is one that ends compounds, as "-gesetz" does. An entry speaks for all words of its stem,
unless an equals sign keeps it to that spelling: "=wollen" leaves "Wolle" as it is.
"""

_Readings = dict[int, dict[int, float]]  # for each root, its translations and their chances, likeliest first

_GLOSSARY_WEIGHT = 2.0
_BEGINNING = 6  # letters
# For a translation to be believed, where a sure pair of terms counts 1:
_LEAST_COUNT = 0.2
_LEAST_COUNT_IF_DOUBTFUL = 0.9  # of a short word, a beginning, or a spelling against its stem
_LEAST_SHARE, _LEAST_SHARE_OF_BEGINNING = 0.15, 0.4  # of the root's occurrences
_FURTHER_SHARE = 0.25  # of the first translation's count, for a further one
_MOST_TRANSLATIONS = 3
_CAUTION = 0.15  # occurrences added to those of each root, so that one alone gives a lower chance
_BESIDE_GLOSSARY = 0.4  # the most chance that a learned translation keeps where the glossary has another
_EVERYDAY = 0.15  # the chance given to a word that tells no subject, so that it counts little
_OTHER_SENSE = 0.1  # a spelling that means its stem's translation less often than this is another word


class Pair(NamedTuple):
    """A term or text, its translation into the lexicon's own language, and how far the two can be trusted to agree."""

    foreign: str
    own: str
    weight: float


def line_pairs(foreign: str, own: str, weight: float) -> Iterator[Pair]:
    """Two versions of a text, line by line if their lines correspond."""
    lines = [[line for line in text.splitlines() if line.strip()] for text in (foreign, own)]
    sizes = [np.array([len(line) for line in side]) for side in lines]
    if len(lines[0]) == len(lines[1]) and np.abs(sizes[0] - sizes[1]).sum() < 0.35 * len(own):
        return (Pair(one, other, weight) for one, other in zip(*lines, strict=True))
    return iter([Pair(foreign, own, weight)])


def own_dictionary(analyzer: Analyzer, lang: str, terms: Sequence[str]) -> Entries:
    """The entries of the language that the others are put into. Its terms help to split compounds."""
    tokens = analyzer.tokenize([] if lang == "en" else terms, lang)
    stems = tokens.words[tokens.shapes != NUMBER].tolist()
    return _arrays({stem: {UNTRANSLATED: 1.0} for stem in stems}, analyzer.function_words(lang))


def learn_dictionary(lexicon: Lexicon, lang: str, pairs: Sequence[Pair], glossary: Glossary) -> Entries:
    """The entries of a language. `lexicon` needs only its own."""
    pairs = [*pairs, *(Pair(word, own, _GLOSSARY_WEIGHT) for word, own in glossary.items() if own)]
    tokens = lexicon.analyzer.tokenize([pair.foreign for pair in pairs], lang)
    own_tokens, own = lexicon.read([pair.own for pair in pairs], lexicon.own)
    content = np.flatnonzero((tokens.shapes != NUMBER) & ~lexicon.analyzer.is_function_word(tokens, lang))
    own_content = own_tokens.shapes[own.tokens] != NUMBER
    stems, (spellings, beginnings, lengths) = tokens.words[content], _keys(tokens)[:, content]
    beginnings = np.where(lengths > _BEGINNING, beginnings, stems)

    passages, own_passages, texts = aligned_passages(tokens, own_tokens)
    spans = Spans(*np.searchsorted(content, np.array(passages)))
    own_spans = Spans(*np.searchsorted(own.tokens[own_content], np.array(own_passages)))
    weights = np.array([pair.weight for pair in pairs])[texts]
    links = word_links([stems, beginnings], spans, own.meanings[own_content], own_spans, weights)
    meanings = own.meanings[own_content][links.own]
    edges = np.bincount(spans.starts, weights, len(stems) + 1) - np.bincount(spans.ends, weights, len(stems) + 1)
    occurrences = np.cumsum(edges)[:-1]

    def believed(roots: np.ndarray, least_count: np.ndarray | float, least_share: float) -> _Readings:
        distinct, first, root = np.unique(roots, return_index=True, return_inverse=True)
        totals = np.bincount(root, occurrences)
        needed = np.maximum(np.broadcast_to(least_count, len(roots))[first], least_share * totals)
        return _likeliest(roots[links.foreign], meanings, links.counts, distinct, totals, needed)

    # A short word is mostly a pronoun or an abbreviation, and one synonym that holds it proves nothing.
    entries = believed(stems, np.where(lengths < SHORTEST_ROOT, _LEAST_COUNT_IF_DOUBTFUL, _LEAST_COUNT), _LEAST_SHARE)
    linked = zip(stems[links.foreign].tolist(), meanings.tolist(), strict=True)
    as_usual = np.array([stem not in entries or meaning in entries[stem] for stem, meaning in linked], np.bool_)
    distinct, spelling = np.unique(spellings, return_inverse=True)
    agreement = np.bincount(spelling[links.foreign], links.counts * as_usual, len(distinct))
    needed = np.maximum(agreement[spelling] / _OTHER_SENSE, _LEAST_COUNT_IF_DOUBTFUL)
    entries |= believed(spellings, needed, _LEAST_SHARE_OF_BEGINNING)
    entries = believed(beginnings, _LEAST_COUNT_IF_DOUBTFUL, _LEAST_SHARE_OF_BEGINNING) | entries
    _follow_glossary(entries, {word: own for word, own in glossary.items() if word[:1] != "-"}, lexicon, lang)
    endings = lexicon.analyzer.tokenize([word for word in glossary if word[:1] == "-"], lang)
    entries |= {key: {UNTRANSLATED: 1.0} for key in _ending_keys(endings)}
    return _arrays(entries, lexicon.analyzer.function_words(lang))


def _likeliest(
    foreign: np.ndarray, own: np.ndarray, counts: np.ndarray, roots: np.ndarray, totals: np.ndarray, needed: np.ndarray
) -> _Readings:
    """The translations of each root whose likeliest has the count that it needs. `totals` are their occurrences."""
    foreign, own, pair = word_pairs(foreign, own)
    counts = np.bincount(pair, counts)
    order = np.lexsort((-counts, foreign))
    foreign, own, counts = foreign[order], own[order], counts[order]
    best, root = np.searchsorted(foreign, foreign), np.searchsorted(roots, foreign)
    kept = (counts[best] >= needed[root]) & (counts >= _FURTHER_SHARE * counts[best])
    kept &= np.arange(len(best)) - best < _MOST_TRANSLATIONS
    chances = counts / (totals[root] + _CAUTION)
    readings: _Readings = {}
    for word, meaning, chance in zip(foreign[kept].tolist(), own[kept].tolist(), chances[kept].tolist(), strict=True):
        readings.setdefault(word, {})[meaning] = chance
    return readings


def _follow_glossary(entries: _Readings, glossary: Glossary, lexicon: Lexicon, lang: str) -> None:
    """The glossary has the last word on its single words. Of several with one stem, the first stands for the stem."""
    tokens = lexicon.analyzer.tokenize(list(glossary), lang)
    own, spellings = lexicon.read([own or "" for own in glossary.values()], lexicon.own)[1], _keys(tokens)[0]
    settled, exact = set(), [word[:1] == "=" for word in glossary]
    for number in np.flatnonzero(np.diff(tokens.bounds) == 1).tolist():
        stem, spelling = int(tokens.words[tokens.bounds[number]]), int(spellings[tokens.bounds[number]])
        given = dict.fromkeys(own.meanings[own.bounds[number] : own.bounds[number + 1]].tolist(), 1.0)
        if exact[number] and stem in entries:
            entries[spelling] = given or {UNTRANSLATED: _EVERYDAY}
            continue
        learned = entries.pop(spelling, None) or ({} if stem in settled else entries.get(stem, {}))
        others = {meaning: min(chance, _BESIDE_GLOSSARY) for meaning, chance in learned.items() if meaning not in given}
        if stem not in settled or not given or not given.keys() <= entries[stem].keys():
            entries[spelling if stem in settled else stem] = given | others if given else {UNTRANSLATED: _EVERYDAY}
        settled.add(stem)


def _arrays(entries: _Readings, function_words: Iterable[int]) -> Entries:
    entries = entries | {int(word): {FUNCTION_WORD: 1.0} for word in function_words}
    roots = sorted(entries)
    readings = [entries[root] for root in roots]
    sizes = np.fromiter(map(len, readings), np.int64)
    filled = np.arange(sizes.max(initial=_MOST_TRANSLATIONS)) < sizes[:, None]
    translations, steps = np.zeros(filled.shape, np.uint32), np.zeros(filled.shape, np.uint8)
    translations[filled] = np.fromiter(chain.from_iterable(readings), np.uint32)
    steps[filled] = np.rint(255 * np.minimum(np.fromiter(chain.from_iterable(map(dict.values, readings)), float), 1))
    return Entries(
        np.array(roots, np.uint32), *(table[:, :_MOST_TRANSLATIONS].copy() for table in (translations, steps))
    )


def _ending_keys(tokens: Tokens) -> Iterator[int]:
    letters = np.empty(LONGEST_WORD, np.int64)
    for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        yield ending_key(letters, 0, spell(tokens.codes, start, end, tokens.full_folding, letters))


def _keys(tokens: Tokens) -> np.ndarray:
    """Three rows: the key of each token's spelling, that of its beginning, and its number of letters."""
    keys = np.empty((3, len(tokens.words)), np.uint32)
    _fill_keys(tokens.codes, tokens.starts, tokens.ends, tokens.full_folding, np.empty(LONGEST_WORD, np.int64), keys)
    return keys


@kernel
def _fill_keys(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, full_folding: bool, letters: np.ndarray, keys: np.ndarray
) -> None:
    for token in range(len(starts)):
        length = spell(codes, starts[token], ends[token], full_folding, letters)
        keys[0, token] = spelling_key(letters, length)
        keys[1, token] = beginning_key(letters, min(length, _BEGINNING))
        keys[2, token] = length
