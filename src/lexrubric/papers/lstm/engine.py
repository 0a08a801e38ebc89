"""A trained LSTM as a catchphrase model like any other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import torch

from lexrubric import models
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.papers.lstm.network import WINDOW, Network
from lexrubric.papers.lstm.ngrams import NGrams, Phrase, candidates, phrase_vectors, word_weights
from lexrubric.parallel import slices
from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.engine import shipped_background
from lexrubric.phrases.proposals import MOST_PLACES, Proposals

_WINDOWS_AT_ONCE = 32


class Window(NamedTuple):
    """Some consecutive candidates of a text, and what their vectors are made from."""

    grams: NGrams
    rows: np.ndarray
    weights: np.ndarray


class Embedding:
    """From a cleaned text's candidates to the network's input."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._rows, self._idf = arrays["vector_rows"], arrays["idf"]
        self.vectors = arrays["vectors"].astype(np.float32)

    def windows(self, words: np.ndarray, grams: NGrams) -> list[Window]:
        rows, weights = self._rows[words], word_weights(words, self._idf)
        parts = slices(len(grams.starts), WINDOW)
        return [Window(NGrams(grams.starts[part], grams.lengths[part]), rows, weights) for part in parts]

    def __call__(self, windows: Sequence[Window]) -> list[np.ndarray]:
        return [phrase_vectors(*window, self.vectors) for window in windows]


class Engine:
    def __init__(self, stored: models.StoredModel) -> None:
        self.stored = stored
        self.dictionary = Dictionary(stored.arrays["dictionary"].tobytes().decode().split("\n"))
        self._embed = Embedding(stored.arrays)
        self._network = Network(self._embed.vectors.shape[1]).eval()
        self._network.load_state_dict({name: torch.tensor(stored.arrays[name]) for name in self._network.state_dict()})

    @cached_property
    def background(self) -> Background:
        """The paper has no edited list, so the default model's knowledge of English edits this one's."""
        return shipped_background("en")

    def in_language(self, lang: str) -> Self:
        """The paper's method is for English alone."""
        return self

    def rank(self, texts: Sequence[str], depth: int, *, to_print: bool) -> list[tuple[range, Proposals]]:
        return [(range(len(texts)), Proposals.plain([self._rank(text, depth) for text in texts]))]

    def _rank(self, text: str, depth: int) -> list[tuple[str, float, list[list[int]]]]:
        words, spans = self.dictionary.clean(text)
        grams = candidates(words, self.stored.arrays["stop"])
        windows = self._embed.windows(words, grams)
        probabilities: list[float] = []
        with torch.inference_mode():
            for part in slices(len(windows), _WINDOWS_AT_ONCE):
                probabilities += self._network(self._embed(windows[part])).sigmoid().tolist()

        places: dict[Phrase, list[int]] = defaultdict(list)
        for at, phrase in enumerate(grams.phrases(words)):
            places[phrase].append(at)
        scores = {phrase: max(probabilities[at] for at in found) for phrase, found in places.items()}
        offsets = np.column_stack([spans[grams.starts, 0], spans[grams.starts + grams.lengths - 1, 1]])
        proposals = []
        for phrase in sorted(scores, key=scores.__getitem__, reverse=True)[:depth]:
            spelled, found = self.dictionary.spell(phrase), offsets[places[phrase][:MOST_PLACES]].tolist()
            proposals.append((spelled, round(scores[phrase], 4), found))
        return proposals
