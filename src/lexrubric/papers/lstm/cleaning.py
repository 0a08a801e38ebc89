"""The paper's first step: lower case, and nothing but the words of an English dictionary."""

import re
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

import numpy as np

_WORD = re.compile(r"[^\W\d_]+")


class Cleaned(NamedTuple):
    words: np.ndarray  # positions in the dictionary
    spans: np.ndarray  # the start and end of each in the text


class Dictionary:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted({word.lower() for word in words if _WORD.fullmatch(word)})
        self.positions = {word: position for position, word in enumerate(self.words)}

    @classmethod
    def parse(cls, listing: str) -> "Dictionary":
        """From a word on each line. Whatever follows it there, such as a frequency or Hunspell's flags, is ignored."""
        return cls(re.findall(r"^[^\s/,]+", listing, re.MULTILINE))

    @classmethod
    def english(cls) -> "Dictionary":
        """SymSpell's list, which has both British and American spellings."""
        return cls.parse((files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig"))

    def clean(self, text: str) -> Cleaned:
        rows = [(self.positions.get(word[0].lower(), -1), *word.span()) for word in _WORD.finditer(text)]
        table = np.array(rows, np.int64).reshape(-1, 3)
        table = table[table[:, 0] >= 0]
        return Cleaned(table[:, 0], table[:, 1:])

    def spell(self, words: Iterable[int]) -> str:
        return " ".join(self.words[word] for word in words)
