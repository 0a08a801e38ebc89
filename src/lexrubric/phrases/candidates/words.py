"""What each token is to a phrase: a content word or a function word, and how it joins the token before it."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.text.hashing import EMPTY_WORD, add_letter
from lexrubric.text.letters import INVISIBLE, fold
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import HYPHEN, PUNCTUATION, SENTENCE, SLASH, Tokens, tokenize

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

_QUOTES = (0x22, 0x27, 0x60, 0xAB, 0xBB, 0x2018, 0x2019, 0x201C, 0x201D, 0x201E)


class Words(NamedTuple):
    tokens: Tokens
    roles: np.ndarray
    marks: np.ndarray


def english_lists() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent.parent / "data" / "en.toml").read_text(encoding="utf-8"))


class Grammar:
    """The roles of a language's function words, by hash. A model stores its own."""

    def __init__(self, keys: np.ndarray, roles: np.ndarray) -> None:
        self.keys, self.roles = keys, roles
        self._table = index_keys(keys)

    @classmethod
    def empty(cls) -> "Grammar":
        return cls(np.empty(0, np.uint32), np.empty(0, np.uint8))

    @classmethod
    def english(cls) -> "Grammar":
        lists = english_lists()
        tokens = tokenize([lists[name] for name in _ROLE_LISTS])
        roles = np.repeat(np.arange(CUE, BREAK + 1, dtype=np.uint8), np.diff(tokens.bounds))
        keys, first = np.unique(tokens.words, return_index=True)
        return cls(keys, roles[first])

    def adding_common_words(self, texts: Sequence[str]) -> "Grammar":
        """For a language with no list: the short words that most of its texts use are taken for function words."""
        tokens = tokenize(texts)
        short = np.where(tokens.ends - tokens.starts <= 4, tokens.words, 0)
        used = np.concatenate([np.unique(words) for words in np.split(short, tokens.bounds[1:-1])])
        keys, counts = np.unique(used, return_counts=True)
        common = np.setdiff1d(keys[(counts > 0.7 * len(texts)) & (keys != 0)], self.keys)
        return Grammar(np.append(self.keys, common), np.append(self.roles, np.full(len(common), LINK, np.uint8)))

    def read(self, texts: Sequence[str]) -> Words:
        tokens = tokenize(texts)
        roles, marks = np.zeros((2, len(tokens.words)), np.uint8)
        _mark(tokens, self._table, self.roles, roles, marks)
        return Words(tokens, roles, marks)


@kernel
def _mark(tokens: Tokens, table: np.ndarray, known_roles: np.ndarray, roles: np.ndarray, marks: np.ndarray) -> None:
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
            if codes[end - 1] | 32 == ord("s"):
                as_written = EMPTY_WORD
                for at in range(start, end):
                    letter = fold(codes[at])
                    if letter != INVISIBLE:
                        as_written = add_letter(as_written, letter)
                mark |= PLURAL * (as_written != tokens.words[token])
            # The "a" of "Article 3(a)" and the "No" of "No 44/2001" belong to their numbers.
            numbering = end - start <= 2 and (
                (mark & BRACKET_BEFORE and mark & BRACKET_AFTER)
                or (codes[start] == ord("N") and token + 1 < limit and 0x30 <= codes[starts[token + 1]] <= 0x39)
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
