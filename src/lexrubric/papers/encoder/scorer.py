"""Scoring documents with a fine-tuned encoder, their input composed as it was in training."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import orjson
import safetensors.torch
import torch
import transformers
from scipy.special import expit
from tokenizers import Tokenizer

from lexrubric.concepts.scoring import Ranking
from lexrubric.document import Document, Evidence
from lexrubric.models import StoredModel
from lexrubric.papers.encoder.evidence import sentences, strongest
from lexrubric.papers.encoder.network import Network, choose_device, groups
from lexrubric.papers.encoder.tokens import TokenBudget, Windows
from lexrubric.papers.eurovoc.analysis import analyse, load_pipeline
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.inputs import Input, Ordering
from lexrubric.papers.failures import one_line

_CANDIDATES = 100


class EncoderScorer:
    def __init__(self, stored: StoredModel, device: str | None = None) -> None:
        self.stored = stored
        self._input = stored.manifest["input"]
        configuration = Configuration(self._input["configuration"])
        self._ordering = Ordering.from_arrays(configuration, self._input["seed"], stored.arrays)
        self._lock = threading.Lock()  # torch uses every core by itself, and spaCy is not safe on threads
        try:
            tokenizer = Tokenizer.from_str(stored.arrays["tokenizer"].tobytes().decode())
            self._budget = TokenBudget(tokenizer, self._input["max_tokens"])
            self._network = _network(stored)
        except Exception as error:  # tokenizers raises the bare class
            raise ValueError(one_line(error)) from error
        self._network.to(choose_device(device)).eval()

    @cached_property
    def _pipeline(self) -> Any:
        return load_pipeline(self.stored.manifest["languages"][0], self._input["pipeline"])

    def rank(self, documents: Sequence[Document]) -> Ranking:
        analysis = None
        if self._ordering.configuration.reorders:
            with self._lock:
                texts = [document.text for document in documents]
                analysis = analyse(texts, self._pipeline, limit=self._input["analysed_characters"])
        return self.rank_inputs(list(self._ordering.inputs(documents, analysis)))

    def rank_inputs(self, inputs: Sequence[Input]) -> Ranking:
        windows = [self._windows(given.text()) for given in inputs]
        logits = self._logits(windows)
        concepts = np.argsort(-logits, axis=1, kind="stable")[:, :_CANDIDATES].astype(np.int32)

        def explain(chosen: np.ndarray) -> list[tuple[Evidence, ...]]:
            evidence = []
            for row in np.flatnonzero(chosen.any(axis=1)).tolist():
                passages = sentences(inputs[row], windows[row].end)
                alone = self._logits([self._windows(passage.text) for passage in passages])
                evidence += [strongest(passages, alone[:, concept]) for concept in concepts[row, chosen[row]]]
            return evidence

        return Ranking(concepts, expit(np.take_along_axis(logits, concepts, axis=1)), explain)

    def _windows(self, text: str) -> Windows:
        return self._budget.windows(text, self._input["window"])

    @torch.no_grad()
    def _logits(self, texts: Sequence[Windows]) -> np.ndarray:
        logits = np.zeros((len(texts), self._network.head.out_features), np.float32)
        with self._lock:
            for group in groups([text.ids for text in texts]):
                logits[group] = self._network([texts[row].ids for row in group]).cpu().numpy()
        return logits


def _network(stored: StoredModel) -> Network:
    settings = orjson.loads(stored.arrays["config"].tobytes())
    # These keys can name code on the Hub, and opening a model must run none.
    settings = {key: value for key, value in settings.items() if key != "auto_map" and "implementation" not in key}
    config = transformers.AutoConfig.for_model(**settings)
    encoder = transformers.AutoModel.from_config(config, trust_remote_code=False, dtype="float32")
    network = Network(encoder, len(stored.manifest["concepts"]))
    network.load_state_dict(safetensors.torch.load(stored.arrays["weights"].tobytes()))
    return network
