"""What each token is to a phrase: a content word or a function word, and how it joins the token before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.language_data import Traits, word_lists
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.hashing import EMPTY_WORD, add_letter
from lexrubric.text.languages import facts_of
from lexrubric.text.letters import INVISIBLE, LETTER_BITS, LETTER_MASK, letters_of
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import HYPHEN, LOWER, NUMBER, PARAGRAPH, PUNCTUATION, SENTENCE, SLASH, SPACE, Tokens

# A word's role. Those from DETERMINER on are function words, and those from BEFORE_VERB on are in no phrase.
CONTENT, CUE, ACT, DETERMINER, GENITIVE, LINK, BEFORE_VERB, POINTER, BREAK = range(9)
_ROLE_LISTS = ("cues", "acts", "determiners", "genitives", "links", "before_verbs", "pointers", "breaks")

# A token's marks, a bit each.
PLURAL = 1
GLUED = 2  # to the token before it, as in "time-limit" or "2006/112"
CUT = 4  # from the token before it, by punctuation that no phrase crosses
BRACKET_BEFORE = 8
BRACKET_AFTER = 16
QUOTE_BEFORE = 32
QUOTE_AFTER = 64
IN_CUE_SENTENCE = 128

_SHORT_WORD, _MOST_TEXTS = 4, 0.7  # letters, and a share
_ABBREVIATION = 4  # letters, as in "lett."
_STOP, _COMMA = 0x2E, 0x2C
_QUOTES = (0x22, 0x27, 0x60, 0xAB, 0xBB, 0x2018, 0x2019, 0x201C, 0x201D, 0x201E)


class Words(NamedTuple):
    tokens: Tokens
    roles: np.ndarray
    marks: np.ndarray


class Grammar:
    """How a model reads one language: its analyzer, its traits, and the roles of its function words by hash."""

    def __init__(self, analyzer: Analyzer, lang: str | None, traits: Traits, keys: np.ndarray, roles: np.ndarray):
        self.analyzer, self.lang, self.traits, self.keys, self.roles = analyzer, lang, traits, keys, roles
        self._table = index_keys(keys)

    @classmethod
    def current(cls, lang: str | None) -> "Grammar":
        """From today's language files. A role in `words.toml` goes before the coarser one in `text/languages`."""
        analyzer, own, facts = Analyzer.current(), word_lists(lang), facts_of(lang)
        lists = [(role, own.roles.get(name, "")) for role, name in enumerate(_ROLE_LISTS, CUE)]
        shared = (facts.determiners, facts.genitives, facts.links, facts.other_function_words)
        lists += zip((DETERMINER, GENITIVE, LINK, BREAK), map(" ".join, shared), strict=True)
        tokens = analyzer.tokenize([listed for _, listed in lists], lang)
        roles = np.repeat(np.array([role for role, _ in lists], np.uint8), np.diff(tokens.bounds))
        keys, first = np.unique(tokens.words, return_index=True)
        return cls(analyzer, lang, own.traits, keys, roles[first])

    def adding_common_words(self, texts: Sequence[str]) -> "Grammar":
        """For a language with no file: the short words that most of its texts use are taken for function words."""
        tokens = self.tokenize(texts)
        short = np.where(tokens.ends - tokens.starts <= _SHORT_WORD, tokens.words, 0)
        used = np.concatenate([np.unique(words) for words in np.split(short, tokens.bounds[1:-1])])
        keys, counts = np.unique(used, return_counts=True)
        common = np.setdiff1d(keys[(counts > _MOST_TEXTS * len(texts)) & (keys != 0)], self.keys)
        roles = np.append(self.roles, np.full(len(common), LINK, np.uint8))
        return Grammar(self.analyzer, self.lang, self.traits, np.append(self.keys, common), roles)

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        return self.analyzer.tokenize(texts, self.lang)

    def read(self, texts: Sequence[str]) -> Words:
        tokens = self.tokenize(texts)
        if self.traits.short_words_join:
            _join_short_words(tokens)
        roles, marks = np.zeros((2, len(tokens.words)), np.uint8)
        _mark(tokens, self._table, self.roles, self.traits.plural_forms, roles, marks)
        return Words(tokens, roles, marks)


@kernel
def _join_short_words(tokens: Tokens) -> None:
    """An apostrophe parts words as a space does, and so do the stops and commas of "art. 5, n. 1, lett. b)"."""
    codes, starts, ends, breaks, shapes = tokens.codes, tokens.starts, tokens.ends, tokens.breaks, tokens.shapes
    for token in range(1, len(starts)):
        if breaks[token] in (SPACE, PARAGRAPH):
            continue
        end, joined = ends[token - 1], False
        if codes[end] in (0x27, 0x2019):
            joined = breaks[token] == HYPHEN
        elif codes[end] == _STOP:
            abbreviated = shapes[token - 1] != NUMBER and end - starts[token - 1] <= _ABBREVIATION
            joined = abbreviated and _is_numbering(tokens, token)
        elif codes[end] == _COMMA and token + 1 < len(starts) and breaks[token + 1] != PARAGRAPH:
            joined = shapes[token - 1] == NUMBER and shapes[token] == LOWER and _is_numbering(tokens, token + 1)
        if joined:
            breaks[token] = SPACE


@kernel
def _is_numbering(tokens: Tokens, token: int) -> bool:
    end = tokens.ends[token]
    lettered = end - tokens.starts[token] == 1 and end < len(tokens.codes) and tokens.codes[end] == 0x29
    return lettered or tokens.shapes[token] == NUMBER


@kernel
def _mark(
    tokens: Tokens, table: np.ndarray, known_roles: np.ndarray, plurals: bool, roles: np.ndarray, marks: np.ndarray
) -> None:
    codes, starts, ends, breaks = tokens.codes, tokens.starts, tokens.ends, tokens.breaks
    for text in range(len(tokens.bounds) - 1):
        first, limit = tokens.bounds[text], tokens.bounds[text + 1]
        sentence, cued = first, False
        for token in range(first, limit):
            start, end = starts[token], ends[token]
            mark = CUT if breaks[token] >= SENTENCE else GLUED if breaks[token] in (HYPHEN, SLASH) else 0
            if breaks[token] == PUNCTUATION:
                for at in range(ends[token - 1], start):
                    if codes[at] > 32 and codes[at] not in (0x28, 0x29, 0xA0):
                        mark = CUT
            if start > tokens.origins[text]:
                mark |= BRACKET_BEFORE * (codes[start - 1] == 0x28)
                mark |= QUOTE_BEFORE * (codes[start - 1] in _QUOTES and not mark & GLUED)
            if end < tokens.origins[text + 1]:
                mark |= BRACKET_AFTER * (codes[end] == 0x29) | QUOTE_AFTER * (codes[end] in _QUOTES)
            if plurals and codes[end - 1] | 32 == 0x73:  # s or S
                as_written = EMPTY_WORD
                for at in range(start, end):
                    letters = letters_of(codes[at], tokens.full_folding)
                    while letters > INVISIBLE:
                        as_written, letters = add_letter(as_written, letters & LETTER_MASK), letters >> LETTER_BITS
                mark |= PLURAL * (as_written != tokens.words[token])
            # The "a" of "Article 3(a)" and the "No" of "No 44/2001" belong to their numbers.
            numbering = end - start <= 2 and (
                ((mark & BRACKET_BEFORE or not plurals) and mark & BRACKET_AFTER)
                or (codes[start] == 0x4E and token + 1 < limit and 0x30 <= codes[starts[token + 1]] <= 0x39)
            )
            known = find(table, np.int64(tokens.words[token]))  # type: ignore[arg-type]
            if known >= 0:
                roles[token] = LINK if numbering and not mark & BRACKET_AFTER else known_roles[known] * (not numbering)
            if breaks[token] >= SENTENCE:
                sentence, cued = token, False
            if roles[token] == CUE and not cued:
                cued = True
                for earlier in range(sentence, token):
                    marks[earlier] |= IN_CUE_SENTENCE
            marks[token] = mark | IN_CUE_SENTENCE * cued
