"""All that a model knows of one language before any court's labels."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.cover import Parts, split_cover
from lexrubric.phrases.candidates.spans import KnownTable, known_table
from lexrubric.phrases.candidates.words import Words
from lexrubric.phrases.constants import Constants
from lexrubric.phrases.glossary.headings import Fit, Glossary
from lexrubric.phrases.language_data import Traits
from lexrubric.text.analyzer import Analyzer


class Reading(NamedTuple):
    """Some texts, as words and as the glossary sees them."""

    texts: Sequence[str]  # with their covers blanked
    words: Words
    fit: Fit


class Language:
    def __init__(self, background: Background, glossary: str, constants: Constants) -> None:
        self.background, self.grammar, self.constants = background, background.grammar, constants
        self.glossary, self._source = Glossary(glossary, self.grammar), glossary

    @classmethod
    def stored(
        cls, arrays: Mapping[str, np.ndarray], analyzer: Analyzer, lang: str, traits: Traits, constants: Constants
    ) -> "Language":
        glossary = arrays["glossary"].tobytes().decode() if "glossary" in arrays else ""
        return cls(Background.stored(arrays, analyzer, lang, traits), glossary, constants)

    def arrays(self) -> dict[str, np.ndarray]:
        return self.background.arrays() | {"glossary": np.frombuffer(self._source.encode(), np.uint8)}

    @cached_property
    def known(self) -> KnownTable:
        return known_table(self.glossary.known)

    def parts(self, text: str) -> Parts:
        return split_cover(text, self.grammar.lang) if self.constants.sets_cover_aside else Parts(text, "")

    def read(self, texts: Sequence[str], *, to_print: bool = False) -> Reading:
        parts = list(map(self.parts, texts))
        texts, covers = [part.reasons for part in parts], [part.cover for part in parts]
        words = self.grammar.read(texts)
        return Reading(texts, words, self.glossary.fit(words, covers, to_print=to_print))

    def take(self, reading: Reading, members: np.ndarray) -> Reading:
        if len(members) == len(reading.texts):
            return reading
        texts = [reading.texts[member] for member in members]
        return Reading(texts, self.grammar.read(texts), reading.fit.take(members))
