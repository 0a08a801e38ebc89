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
from tokenizers import Tokenizer

from lexrubric.concepts.scoring import Ranking
from lexrubric.document import Document, Evidence
from lexrubric.models import StoredModel
from lexrubric.papers.encoder.evidence import best_passages, quote
from lexrubric.papers.encoder.network import Network, choose_device, groups
from lexrubric.papers.encoder.tokens import TokenBudget
from lexrubric.papers.eurovoc.analysis import analyse, load_pipeline
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.inputs import Input, Ordering, Passage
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
        with self._lock:
            analysis = None
            if self._ordering.configuration.reorders:
                texts = [document.text for document in documents]
                analysis = analyse(texts, self._pipeline, limit=self._input["analysed_characters"])
            return self.rank_inputs(list(self._ordering.inputs(documents, analysis)))

    @torch.no_grad()
    def rank_inputs(self, inputs: Sequence[Input]) -> Ranking:
        windows = [self._budget.windows(given.text(), self._input["window"]) for given in inputs]
        shape = (len(inputs), min(_CANDIDATES, self._network.head.out_features))
        concepts, scores = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
        passages: dict[int, list[list[Passage]]] = {}
        for group in groups([encoded.ids for encoded in windows]):
            logits, states = self._network([windows[row].ids for row in group])
            top = logits.topk(shape[1])
            concepts[group], scores[group] = top.indices.cpu().numpy(), top.values.sigmoid().cpu().numpy()
            for row, tokens, best in zip(group, states, top.indices, strict=True):
                token_logits = (tokens @ self._network.head.weight[best].T).cpu().numpy()
                passages[row] = best_passages(inputs[row], windows[row], token_logits)

        def explain(chosen: np.ndarray) -> list[tuple[Evidence, ...]]:
            return [quote(inputs[row], passages[row][column]) for row, column in np.argwhere(chosen).tolist()]

        return Ranking(concepts, scores, explain)


def _network(stored: StoredModel) -> Network:
    settings = orjson.loads(stored.arrays["config"].tobytes())
    # These keys can name code on the Hub, and opening a model must run none.
    settings = {key: value for key, value in settings.items() if key != "auto_map" and "implementation" not in key}
    config = transformers.AutoConfig.for_model(**settings)
    encoder = transformers.AutoModel.from_config(config, trust_remote_code=False, dtype="float32")
    network = Network(encoder, len(stored.manifest["concepts"]))
    network.load_state_dict(safetensors.torch.load(stored.arrays["weights"].tobytes()))
    return network
