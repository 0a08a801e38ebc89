"""What is indexed and searched: content words, pairs of neighbouring ones, and what the words mean in English."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.caching import kept
from lexrubric.document import Document
from lexrubric.jit import kernel
from lexrubric.models import SHIPPED, load, under
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.hashing import join
from lexrubric.text.languages import OFFICIAL_LANGUAGES
from lexrubric.text.lexicon import Lexicon
from lexrubric.text.tokens import Tokens

COMMON_LANGUAGE = "en"  # that of the lexicon's meanings, and of a text whose language is not known

# One pattern for each opening mark: a pattern that starts with a fixed character is scanned for far faster.
_QUOTATIONS = [
    re.compile(rf"{opening}(?<![\w.,].)[^{opening}{closing}]{{60,3000}}[{closing}]")
    for opening, closing in (('"', '"'), ("“", "”"), ("„", "“”"), ("«", "»"))
]
_OPENING = 5000  # characters, in which a title is looked for

_MEANINGS = 3  # kept for a token, which may be a compound
_TRANSLATED = np.uint32(0x5BD1E995)

NO_TERM = 0


class Terms(NamedTuple):
    """A few terms for each token: the word and the pair that it ends, or its meanings. Any may be NO_TERM."""

    tokens: Tokens
    hashes: np.ndarray  # a row for each token


def searched_text(document: Document) -> str:
    """The text, and after it a title that it does not hold, so that offsets in the text stay valid."""
    if document.title in document.text[:_OPENING]:
        return document.text
    return f"{document.text}\n\n{document.title}"


def find_terms(analyzer: Analyzer, texts: Sequence[str], lang: str | None) -> Terms:
    """A pair reaches across function words, so "burden of the proof" meets "burden of proof"."""
    tokens = analyzer.tokenize(texts, lang or COMMON_LANGUAGE)
    hashes = np.zeros((len(tokens.words), 2), np.uint32)
    _fill(tokens.words, tokens.bounds, analyzer.is_function_word(tokens, lang or COMMON_LANGUAGE), hashes)
    return Terms(tokens, hashes)


def is_translated(lang: str | None) -> bool:
    return lang != COMMON_LANGUAGE and lang in OFFICIAL_LANGUAGES


def find_meanings(analyzer: Analyzer, texts: Sequence[str], lang: str | None) -> Terms:
    """The English words that the tokens stand for, by the lexicon of the shipped concept model."""
    if lang is None or not is_translated(lang):
        tokens, hashes = find_terms(analyzer, texts, lang)
        return Terms(tokens, np.ascontiguousarray(hashes[:, :1]))
    tokens, words = _lexicon().read(texts, lang)
    hashes = np.zeros((len(tokens.words), _MEANINGS), np.uint32)
    place = np.arange(len(words.tokens)) - np.searchsorted(words.tokens, words.tokens)
    fits = place < _MEANINGS
    hashes[words.tokens[fits], place[fits]] = words.meanings[fits]
    return Terms(tokens, hashes)


def as_translations(meanings: np.ndarray) -> np.ndarray:
    """The terms under which a document's meanings are stored, apart from the words that it really has."""
    return np.where(meanings == NO_TERM, meanings, meanings ^ _TRANSLATED)


@kept()
def _lexicon() -> Lexicon:
    model = load(SHIPPED / "concepts")
    return Lexicon(
        Analyzer.from_settings(model.manifest.get("analyzer")), COMMON_LANGUAGE, under("lexicon", model.arrays)
    )


def in_quotations(texts: Sequence[str], tokens: Tokens) -> np.ndarray:
    """Whether each token lies in a quotation that is longer than a name or a defined term."""
    spans = [
        (origin + found.start(), origin + found.end())
        for text, origin in zip(texts, tokens.origins.tolist(), strict=False)
        for pattern in _QUOTATIONS
        for found in pattern.finditer(text)
    ]
    quoted = np.zeros(len(tokens.starts), bool)
    for first, last in tokens.starts.searchsorted(np.array(spans, np.int32)).tolist():
        quoted[first:last] = True
    return quoted


@kernel
def _fill(words: np.ndarray, bounds: np.ndarray, is_function_word: np.ndarray, hashes: np.ndarray) -> None:
    for text in range(len(bounds) - 1):
        previous = -1
        for at in range(bounds[text], bounds[text + 1]):
            word = np.int64(words[at])
            if not is_function_word[at]:
                hashes[at, 0] = word
                if previous >= 0:
                    hashes[at, 1] = join(previous, word)  # type: ignore[arg-type]
                previous = word  # type: ignore[assignment]
