"""The first vectors of words and concepts, from a sentence encoder. It is needed only to build the model."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexrubric.concepts.features import word_keys
from lexrubric.concepts.training.embeddings import Teaching
from lexrubric.parallel import slices
from lexrubric.text.lexicon import Lexicon
from lexrubric.thesaurus import Concept

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_AXES = 192
_MOST_WORDS = 20_000
_SYNONYM_SHARE = 0.5  # of a concept's vector, beside its name


class Encoder:
    def __init__(self) -> None:
        self._tokenizer, self._model = AutoTokenizer.from_pretrained(_ENCODER), AutoModel.from_pretrained(_ENCODER)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        vectors = np.empty((len(texts), self._model.config.hidden_size), np.float32)
        order = np.argsort([len(ids) for ids in self._tokenizer(list(texts))["input_ids"]], kind="stable")
        for some in slices(len(texts), 128):
            batch = [texts[at] for at in order[some]]
            tokens = self._tokenizer(batch, padding=True, truncation=True, max_length=32, return_tensors="pt")
            states = self._model(**tokens).last_hidden_state
            vectors[order[some]] = (states * tokens["attention_mask"][:, :, None]).sum(dim=1).numpy()
        return _unit(vectors)


def english_words(concepts: Sequence[Concept], texts: Iterable[str], lexicon: Lexicon) -> dict[int, str]:
    """A spelling for each feature key: first the words of the texts, then of the concepts, then other common ones."""
    uses = Counter(word for text in texts for word in dict.fromkeys(_words(text)))
    terms = [term for c in concepts for term in (c.labels.get("en", ""), *c.alt_labels.get("en", ()))]
    known = AutoTokenizer.from_pretrained(_ENCODER).get_vocab()
    words = [word for word, count in uses.most_common() if count > 2]
    words += [*_words(" ".join(terms)), *filter(str.isalpha, sorted(known, key=known.get))]
    words = list(dict.fromkeys(filter(str.isascii, words)))

    read, spellings = lexicon.read(words, "en")[1], {}
    single = np.flatnonzero(np.diff(read.bounds) == 1)
    for key, at in zip(word_keys(read.meanings[read.bounds[single]]).tolist(), single.tolist(), strict=True):
        if len(spellings) < _MOST_WORDS:
            spellings.setdefault(key, words[at])
    return spellings


def teaching(concepts: Sequence[Concept], english: dict[int, str]) -> Teaching:
    encoder = Encoder()
    terms = [[concept.labels.get("en", ""), *concept.alt_labels.get("en", ())] for concept in concepts]
    named = _unit(encoder([own[0] for own in terms]) + _SYNONYM_SHARE * encoder([", ".join(own) for own in terms]))
    words, named = _centred(encoder(list(english.values()))), _centred(named)
    axes = np.linalg.eigh(words.T @ words + named.T @ named)[1][:, -_AXES:]
    return Teaching(np.array(list(english), np.uint32), _unit(words @ axes), _unit(named @ axes))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", text.lower())


def _centred(vectors: np.ndarray) -> np.ndarray:
    return vectors - vectors.mean(axis=0)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
