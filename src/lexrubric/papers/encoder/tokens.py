"""Counting an encoder's tokens: where an input is cut, and how a long one falls into windows."""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

_CHARACTERS_A_TOKEN = 25  # five times the usual: the rest of a long text need not be tokenised to be left out


class Windows(NamedTuple):
    ids: list[np.ndarray]  # each with the encoder's opening and closing tokens
    end: int  # the offset up to which the text was read


class TokenBudget:
    """A tokenizer, and the most tokens of a text that count, the encoder's own included."""

    def __init__(self, tokenizer: Tokenizer, max_tokens: int) -> None:
        self.tokenizer, self.max_tokens = tokenizer, max_tokens
        tokenizer.no_padding()
        tokenizer.no_truncation()
        sample = tokenizer.encode("a")
        inside = [place for place, sequence in enumerate(sample.sequence_ids) if sequence is not None]
        self._opening, self._closing = sample.ids[: inside[0]], sample.ids[inside[-1] + 1 :]
        self._own = len(self._opening) + len(self._closing)
        self._line_ends = lru_cache(maxsize=500_000)(self._token_ends)  # a grid meets each sentence 45 times

    def windows(self, text: str, size: int) -> Windows:
        """The first tokens in windows of at most `size`, and always one window at least."""
        encoding = self.tokenizer.encode(text[: self.max_tokens * _CHARACTERS_A_TOKEN], add_special_tokens=False)
        ids = encoding.ids[: self.max_tokens - self._own]
        step = size - self._own
        parts = (ids[first : first + step] for first in range(0, len(ids) or 1, step))
        windows = [np.array([*self._opening, *part, *self._closing], np.int32) for part in parts]
        return Windows(windows, encoding.offsets[len(ids) - 1][1] if ids else 0)

    def cut(self, title: str, text: str) -> tuple[str, str]:
        """As much of a title, and of the text that follows it, as the encoder would read."""
        kept, room = [], self.max_tokens - self._own
        for field in (title, text):
            end = 0
            for line in re.finditer(".+", field[: room * _CHARACTERS_A_TOKEN]):
                if ends := self._line_ends(line[0])[:room]:
                    end, room = line.start() + ends[-1], room - len(ends)
                if not room:
                    break
            kept.append(field[:end])
        return kept[0], kept[1]

    def _token_ends(self, line: str) -> array:
        return array("I", [end for _, end in self.tokenizer.encode(line, add_special_tokens=False).offsets])
