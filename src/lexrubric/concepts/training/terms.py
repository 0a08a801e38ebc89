"""Making a model's lexicon from a thesaurus, and from the training documents that exist in two languages."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.terms import (
    ALTERNATIVE_PHRASE,
    ALTERNATIVE_WORD,
    DOUBTFUL,
    KIND_COUNT,
    LONGEST_TERM,
    PREFERRED,
    TermLexicon,
    term_part,
)
from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.parallel import thread_map
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.lexicon import Lexicon, dictionary_arrays
from lexrubric.text.lexicon.learning import Glossary, Pair, learn_dictionary, line_pairs, own_dictionary
from lexrubric.text.lexicon.words import Entries, Words
from lexrubric.text.table import positions
from lexrubric.text.tokens import UPPER
from lexrubric.thesaurus import Concept

_QUALIFIER = re.compile(r"\s*\([^()]*\)")
# A synonym is only near its concept's name in meaning, and the passages of a text are aligned only roughly.
_NAME_WEIGHT, _SYNONYM_WEIGHT, _TITLE_WEIGHT, _TEXT_WEIGHT = 1.0, 0.25, 0.6, 0.3
_PARALLEL_CHARACTERS = 8_000_000  # a language; more teaches little and costs memory
_PARALLEL_OPENING = 40_000  # characters of one document
_WELL_LEARNED = 1_000_000  # characters of translated text


@dataclass(frozen=True)
class LanguageAids:
    """What teaches a language beside the thesaurus and the documents."""

    sentences: Sequence[tuple[str, str]] = ()  # each with its translation into the model's own language
    glossary: Glossary = field(default_factory=dict)


class _Terms(NamedTuple):
    texts: list[str]
    concepts: np.ndarray
    preferred: np.ndarray


def train_lexicon(
    concepts: Sequence[Concept],
    languages: Sequence[str],
    documents: Sequence[Document],
    jobs: int | None,
    aids: Mapping[str, LanguageAids] | None = None,
) -> TermLexicon:
    """The first language is the model's own."""
    analyzer, own = Analyzer.current(), languages[0]
    terms = {lang: _terms(concepts, lang) for lang in languages}
    dictionaries = {own: own_dictionary(analyzer, own, terms[own].texts)}
    monolingual = Lexicon(analyzer, own, dictionary_arrays(dictionaries))
    originals = {d.id: d for d in documents if d.lang == own and d.id}
    names = np.array([concept.labels.get(own, "") for concept in concepts], object)

    def learn(lang: str) -> tuple[Entries, float]:
        aid = (aids or {}).get(lang, LanguageAids())
        texts = [Pair(*sentence, _TEXT_WEIGHT) for sentence in aid.sentences]
        texts += _translated([document for document in documents if document.lang == lang], originals)
        spelled, owners, preferred = terms[lang]
        weights = np.where(preferred, _NAME_WEIGHT, _SYNONYM_WEIGHT).tolist()
        named = list(map(Pair, spelled, names[owners], weights))
        foreignness = 0.5 if sum(len(pair.foreign) for pair in texts) > _WELL_LEARNED else 1.0
        return learn_dictionary(monolingual, lang, named + texts, aid.glossary), foreignness

    arrays = {}
    for lang, (dictionary, foreignness) in zip(languages[1:], thread_map(learn, languages[1:], jobs), strict=True):
        dictionaries[lang], arrays[f"{lang}.foreignness"] = dictionary, np.array([foreignness])
    lexicon = Lexicon(analyzer, own, dictionary_arrays(dictionaries))
    return TermLexicon(analyzer, own, {**lexicon.arrays, **arrays, **_term_tables(lexicon, terms, languages)})


def extended_lexicon(
    lexicon: TermLexicon, concepts: Sequence[Concept], documents: Sequence[Document], jobs: int | None
) -> dict[str, np.ndarray]:
    """The lexicon's arrays, with the words that it lacks and that the documents in two languages teach.

    What it knows stays as it is, since the model's weights were fitted to that.
    """
    originals = {d.id: d for d in documents if d.lang == lexicon.own and d.id}
    taught = sorted({d.lang for d in documents if d.lang and d.lang != lexicon.own and d.id in originals})
    if not taught:
        return dict(lexicon.arrays)

    def learn(lang: str) -> Entries:
        return learn_dictionary(lexicon, lang, _translated([d for d in documents if d.lang == lang], originals), {})

    dictionaries = {lang: lexicon.entries(lang) for lang in lexicon.languages}
    for lang, learned in zip(taught, thread_map(learn, taught, jobs), strict=True):
        roots, translations, chances = map(np.concatenate, zip(dictionaries[lang], learned, strict=True))
        roots, first = np.unique(roots, return_index=True)
        dictionaries[lang] = Entries(roots, translations[first], chances[first])
    extended = Lexicon(lexicon.analyzer, lexicon.own, dictionary_arrays(dictionaries))
    # Terms are hashed by their words as the dictionary reads them, so they are hashed again if they are at hand.
    named = [lang for lang in taught if 2 * sum(lang in c.labels for c in concepts) > len(concepts)]
    terms = {lang: _terms(concepts, lang) for lang in (lexicon.own, *named)}
    return {**lexicon.arrays, **extended.arrays, **_term_tables(extended, terms, named)}


def _term_tables(lexicon: Lexicon, terms: Mapping[str, _Terms], languages: Sequence[str]) -> dict[str, np.ndarray]:
    arrays, own = {}, terms[lexicon.own]
    own_words = _concept_words(lexicon.read(own.texts, lexicon.own)[1], own)
    for lang in languages:
        arrays[f"{lang}.terms"], arrays[f"{lang}.codes"] = _term_table(terms[lang], lexicon, lang, own_words)
    return arrays


def _terms(concepts: Sequence[Concept], lang: str) -> _Terms:
    listed = [(c.labels[lang], number, True) for number, c in enumerate(concepts) if lang in c.labels]
    listed += [(term, number, False) for number, c in enumerate(concepts) for term in c.alt_labels.get(lang, ())]
    listed += [(_QUALIFIER.sub("", term), number, False) for term, number, _ in listed if "(" in term]
    return _Terms(
        [term for term, _, _ in listed],
        np.array([number for _, number, _ in listed], np.int64),
        np.array([preferred for _, _, preferred in listed], np.bool_),
    )


def _translated(documents: Sequence[Document], originals: Mapping[str, Document]) -> list[Pair]:
    """Titles, and as many texts as are worth it, latest first: their words are the ones that users will bring."""
    versions = [(d, originals[d.id]) for d in sorted(documents, key=lambda d: -(d.year or 0)) if d.id in originals]
    pairs = [Pair(a.title, b.title, _TITLE_WEIGHT) for a, b in versions if a.title and b.title]
    room = _PARALLEL_CHARACTERS
    for a, b in versions:
        if a.text and b.text and room > 0:
            pairs += line_pairs(a.text[:_PARALLEL_OPENING], b.text[:_PARALLEL_OPENING], _TEXT_WEIGHT)
            room -= min(len(a.text), _PARALLEL_OPENING)
    return list(dict.fromkeys(pairs))


def _concept_words(words: Words, terms: _Terms) -> np.ndarray:
    """For each word of the terms, one number that holds its concept and its meaning."""
    return terms.concepts.repeat(np.diff(words.bounds)) << 32 | words.meanings


def _term_table(terms: _Terms, lexicon: Lexicon, lang: str, own_words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of the terms and of their beginnings, and the code of each."""
    tokens, words = lexicon.read(terms.texts, lang)
    kept = np.flatnonzero(words.roots)
    bounds = np.searchsorted(kept, words.bounds)
    lengths, token_counts = np.diff(bounds), np.diff(tokens.bounds)
    sums = np.zeros(len(kept) + 1, np.uint32)
    _sum_parts(np.where((lengths == 1).repeat(lengths), words.senses[kept], words.roots[kept]), sums)

    kinds = np.where(terms.preferred, PREFERRED, np.where(lengths > 1, ALTERNATIVE_PHRASE, ALTERNATIVE_WORD))
    allowed = (lengths > 0) & (lengths <= LONGEST_TERM)
    if lang != lexicon.own:
        # One word that usually means something else is no term, or a doubtful one: Italian "visto" is seldom a visa.
        owners = np.arange(len(lengths)).repeat(np.diff(words.bounds))
        listed = np.bincount(owners, positions(lexicon.dictionary(lang).table, words.roots) >= 0, len(lengths)) > 0
        translated = np.bincount(owners, words.meanings != words.roots, len(lengths)) > 0
        agrees = np.bincount(owners, np.isin(_concept_words(words, terms), own_words), len(lengths)) > 0
        other_sense = (lengths == 1) & listed & ~agrees
        kinds[other_sense] = DOUBTFUL
        allowed &= ~other_sense | (terms.preferred & translated)
    usable = np.flatnonzero(allowed)

    starts, ends, lengths = bounds[usable], bounds[usable + 1], lengths[usable]
    acronym = (token_counts[usable] == 1) & (tokens.shapes[tokens.bounds[usable]] == UPPER)
    # Where terms of several concepts hash alike, a preferred one wins, and then the one with fewest words.
    order = np.lexsort((token_counts[usable], kinds[usable]))
    hashes = [((sums[ends] - sums[starts]) ^ acronym)[order]]
    for size in range(1, LONGEST_TERM):
        longer = lengths > size
        hashes += [sums[starts[longer] + size] - sums[starts[longer]]]
    hashes += [sums[ends[lengths == 2]] - sums[ends[lengths == 2] - 1]]
    distinct, first = np.unique(np.concatenate(hashes), return_index=True)
    codes = np.append((terms.concepts * KIND_COUNT + kinds)[usable][order], -1)[np.minimum(first, len(order))]
    return distinct, codes.astype(np.int16 if codes.max(initial=0) < 2**15 else np.int32)


@kernel
def _sum_parts(roots: np.ndarray, sums: np.ndarray) -> None:
    for at in range(len(roots)):
        sums[at + 1] = sums[at] + term_part(int64(roots[at]))
