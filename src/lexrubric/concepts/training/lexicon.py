"""Making a lexicon from a thesaurus, and from the training documents that exist in two languages."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.lexicon import (
    ALTERNATIVE_PHRASE,
    ALTERNATIVE_WORD,
    LONGEST_TERM,
    PREFERRED,
    TERM_KINDS,
    Lexicon,
    term_part,
)
from lexrubric.concepts.training.translation import Spans, aligned_passages, translation_counts
from lexrubric.concepts.words import (
    FUNCTION_WORD,
    LONGEST_WORD,
    SHORTEST_ROOT,
    UNTRANSLATED,
    Dictionary,
    content_words,
    spell,
)
from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.parallel import thread_map
from lexrubric.text.hashing import EMPTY_WORD, add_letter
from lexrubric.text.table import index_keys
from lexrubric.text.tokens import NUMBER, UPPER, Tokens, tokenize
from lexrubric.thesaurus import Concept

_ENGLISH_FUNCTION_WORDS = """a about above after all also an and any are as at be been before being below between both
but by can could did do does each either for from had has have having he her here his how i if in into is it its may
me must my no nor not of on only or other our shall she should so such than that the their them then there thereof
these they this those to under until upon was we were what when where whereas whether which while who whom whose why
will with within would you your"""
_VOWELS = np.array([ord(letter) for letter in "aeiouyαεηιουωаеиоуъя"])
_QUALIFIER = re.compile(r"\s*\([^()]*\)")
_LEAST_COUNT, _LEAST_COUNT_IF_SHORT = 0.2, 0.9  # for a translation to be believed; a preferred label counts 1
_PARALLEL_CHARACTERS = 12_000_000  # a language; more teaches little and costs memory
_PARALLEL_OPENING = 40_000  # characters of one document


class _Terms(NamedTuple):
    tokens: Tokens  # one text a term
    concepts: np.ndarray
    preferred: np.ndarray


def train_lexicon(
    concepts: Sequence[Concept], languages: Sequence[str], documents: Sequence[Document], jobs: int | None
) -> Lexicon:
    """The first language is the model's own."""
    own = languages[0]
    own_terms = _terms(concepts, own)
    if own == "en":
        roots = np.unique(tokenize([_ENGLISH_FUNCTION_WORDS]).words)
        translations = np.zeros((len(roots), 2), np.uint32)
    else:
        roots, translations = _untranslated(own_terms.tokens, tokenize([]))
    own_dictionary = Dictionary(index_keys(roots), translations, own != "en")
    arrays = _arrays(own, roots, translations, own_terms, own_dictionary)
    names = tokenize([concept.labels.get(own, "") for concept in concepts])
    originals = {d.id: d for d in documents if d.lang == own and d.id}

    def learn(lang: str) -> dict[str, np.ndarray]:
        terms = _terms(concepts, lang)
        foreign_texts, own_texts = _parallel_texts([d for d in documents if d.lang == lang], originals)
        roots, translations = _untranslated(terms.tokens, foreign_texts)
        dictionary = Dictionary(index_keys(roots), translations, True)
        foreign_passages, own_passages = aligned_passages(foreign_texts, own_texts)
        foreign_terms = Spans(terms.tokens.bounds[:-1], terms.tokens.bounds[1:])
        their_names = Spans(names.bounds[terms.concepts], names.bounds[terms.concepts + 1])
        # A synonym is only near its concept's name in meaning; a passage is aligned only roughly.
        weights = np.concatenate([np.where(terms.preferred, 1.0, 0.25), np.full(len(own_passages.starts), 0.3)])
        counts = translation_counts(
            *_in_words(dictionary, (terms.tokens, foreign_terms), (foreign_texts, foreign_passages)),
            *_in_words(own_dictionary, (names, their_names), (own_texts, own_passages)),
            weights,
        )
        # A short word is mostly a pronoun or an article, and one synonym that holds it proves nothing.
        short = _roots(terms.tokens)[0][terms.tokens.ends - terms.tokens.starts < SHORTEST_ROOT]
        _choose_translations(
            roots, translations, np.where(np.isin(roots, short), _LEAST_COUNT_IF_SHORT, _LEAST_COUNT), *counts
        )
        foreignness = np.array([0.5 if len(own_passages.starts) > 10_000 else 1.0])
        return _arrays(lang, roots, translations, terms, dictionary) | {f"{lang}.foreignness": foreignness}

    for learned in thread_map(learn, languages[1:], jobs):
        arrays |= learned
    return Lexicon(own, arrays)


def _terms(concepts: Sequence[Concept], lang: str) -> _Terms:
    listed = [(c.labels[lang], number, True) for number, c in enumerate(concepts) if lang in c.labels]
    listed += [(term, number, False) for number, c in enumerate(concepts) for term in c.alt_labels.get(lang, ())]
    listed += [(_QUALIFIER.sub("", term), number, False) for term, number, _ in listed if "(" in term]
    return _Terms(
        tokenize([term for term, _, _ in listed]),
        np.array([number for _, number, _ in listed], np.int64),
        np.array([preferred for _, _, preferred in listed], np.bool_),
    )


def _parallel_texts(documents: Sequence[Document], originals: dict[str, Document]) -> tuple[Tokens, Tokens]:
    """Titles, and as many texts as are worth it, latest first: their words are the ones that users will bring."""
    pairs = [(d, originals[d.id]) for d in sorted(documents, key=lambda d: -(d.year or 0)) if d.id in originals]
    texts = [(a.title, b.title) for a, b in pairs if a.title and b.title]
    texts += [(a.text[:_PARALLEL_OPENING], b.text[:_PARALLEL_OPENING]) for a, b in pairs if a.text and b.text]
    texts = texts[: np.searchsorted(np.cumsum([len(foreign) for foreign, _ in texts]), _PARALLEL_CHARACTERS)]
    return tokenize([foreign for foreign, _ in texts]), tokenize([own for _, own in texts])


def _untranslated(terms: Tokens, texts: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The sorted roots of the terms, and of the words that recur in the texts."""
    (term_roots, spellings), (text_roots, _) = _roots(terms), _roots(texts)
    recurring, counts = np.unique(text_roots, return_counts=True)

    # Articles and prepositions are the short words that stand inside many terms, and hardly ever at an end.
    inside = np.ones(len(spellings) + 1, np.bool_)
    inside[terms.bounds] = inside[terms.bounds - 1] = False
    short = (terms.ends - terms.starts <= 5) & (terms.shapes < UPPER)
    words, word, uses = np.unique(spellings[short], return_inverse=True, return_counts=True)
    function_words = words[(uses >= 5) & (np.bincount(word, inside[:-1][short], len(words)) >= 0.9 * uses)]

    content = term_roots[~np.isin(spellings, function_words)]
    # Other short words of running text are pronouns and auxiliaries: unknown, they are passed over.
    worthy = np.isin(recurring, text_roots[texts.ends - texts.starts > 3]) & (counts >= 3)
    roots = np.unique(np.concatenate([content, function_words, recurring[worthy]]))
    roots = roots[roots != 0]
    translations = np.zeros((len(roots), 2), np.uint32)
    translations[:, 0] = np.where(np.isin(roots, function_words), FUNCTION_WORD, UNTRANSLATED)
    return roots, translations


def _roots(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each token less its ending, and whole; 0 for numbers."""
    roots, spellings = np.zeros_like(tokens.words), np.zeros_like(tokens.words)
    letters = np.empty(LONGEST_WORD, np.int64)
    _strip_endings(tokens.codes, tokens.starts, tokens.ends, tokens.shapes, letters, roots, spellings)
    return roots, spellings


@kernel
def _strip_endings(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    shapes: np.ndarray,
    letters: np.ndarray,
    roots: np.ndarray,
    spellings: np.ndarray,
) -> None:
    """Only a plural mark and one vowel go. Longer endings in a text are passed over by matching its beginning."""
    for token in range(len(starts)):
        if shapes[token] == NUMBER:
            continue
        kept = length = spell(codes, starts[token], ends[token], letters)
        ends_in_en = kept > SHORTEST_ROOT + 1 and letters[kept - 1] == ord("n") and letters[kept - 2] == ord("e")
        if ends_in_en or (kept > SHORTEST_ROOT and letters[kept - 1] in (ord("s"), ord("x"), ord("σ"))):
            kept -= 1
        for vowel in _VOWELS:
            if kept > SHORTEST_ROOT and letters[kept - 1] == vowel:
                kept -= 1
                break
        word = EMPTY_WORD
        for at in range(length):
            word = add_letter(word, letters[at])
            if at < kept:
                roots[token] = word
        spellings[token] = word


def _in_words(dictionary: Dictionary, *sources: tuple[Tokens, Spans]) -> tuple[np.ndarray, Spans]:
    """The content words of several sources end to end, and their spans of tokens as spans of those words."""
    roots, edges, before = [], [], 0
    for tokens, spans in sources:
        words = content_words(tokens, dictionary)
        edges.append(np.searchsorted(words.tokens, np.array(spans)) + before)
        roots.append(words.roots)
        before += len(words.roots)
    return np.concatenate(roots), Spans(*np.hstack(edges))


def _choose_translations(
    roots: np.ndarray,
    translations: np.ndarray,
    needed: np.ndarray,
    foreign: np.ndarray,
    own: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Give each root its likeliest translation, and a second that is nearly as likely."""
    order = np.lexsort((-counts, foreign))
    order = order[np.isin(foreign[order], roots)]
    foreign, own, counts = foreign[order], own[order], counts[order]
    words, best, word = np.unique(foreign, return_index=True, return_inverse=True)
    entries = np.searchsorted(roots, words)
    sure = counts[best] >= np.maximum(needed[entries], 0.15 * np.bincount(word, counts, len(words)))
    entries, best = entries[sure], best[sure]
    translations[entries, 0] = own[best]
    second = np.minimum(best + 1, len(own) - 1)
    both = (second > best) & (foreign[second] == foreign[best]) & (counts[second] >= 0.45 * counts[best])
    translations[entries[both], 1] = own[second[both]]


def _arrays(
    lang: str, roots: np.ndarray, translations: np.ndarray, terms: _Terms, dictionary: Dictionary
) -> dict[str, np.ndarray]:
    words = content_words(terms.tokens, dictionary)
    kept = np.flatnonzero(words.roots)
    bounds = np.searchsorted(kept, words.bounds)
    sums = np.zeros(len(kept) + 1, np.uint32)
    _sum_parts(words.roots[kept], sums)

    lengths = np.diff(bounds)
    usable = np.flatnonzero((lengths > 0) & (lengths <= LONGEST_TERM))
    starts, ends, lengths = bounds[usable], bounds[usable + 1], lengths[usable]
    alone = np.diff(terms.tokens.bounds)[usable] == 1
    acronym = alone & (terms.tokens.shapes[terms.tokens.bounds[usable]] == UPPER)
    kinds = np.where(terms.preferred[usable], PREFERRED, np.where(lengths > 1, ALTERNATIVE_PHRASE, ALTERNATIVE_WORD))
    # Where terms of several concepts hash alike, a preferred one wins, and then the one with fewest words.
    order = np.lexsort((np.diff(terms.tokens.bounds)[usable], kinds))
    hashes = [((sums[ends] - sums[starts]) ^ acronym)[order]]
    for size in range(1, LONGEST_TERM):
        longer = lengths > size
        hashes += [sums[starts[longer] + size] - sums[starts[longer]]]
    hashes += [sums[ends[lengths == 2]] - sums[ends[lengths == 2] - 1]]
    distinct, first = np.unique(np.concatenate(hashes), return_index=True)
    codes = np.append((terms.concepts[usable] * TERM_KINDS + kinds)[order], -1)[np.minimum(first, len(order))]
    return {
        f"{lang}.roots": roots,
        f"{lang}.translations": translations,
        f"{lang}.terms": distinct,
        f"{lang}.codes": codes.astype(np.int16 if codes.max(initial=0) < 2**15 else np.int32),
    }


@kernel
def _sum_parts(roots: np.ndarray, sums: np.ndarray) -> None:
    for at in range(len(roots)):
        sums[at + 1] = sums[at] + term_part(int64(roots[at]))
