"""From labelled inputs and a pretrained encoder to a stored model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
import xxhash
from scipy import sparse

from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import fingerprints
from lexrubric.models import StoredModel
from lexrubric.papers.encoder.checkpoint import Checkpoint, copy_weights
from lexrubric.papers.encoder.loop import Examples, fit
from lexrubric.papers.encoder.network import choose_device
from lexrubric.papers.encoder.pretrained import Pretrained
from lexrubric.papers.encoder.settings import Training
from lexrubric.papers.encoder.tokens import TokenBudget
from lexrubric.papers.eurovoc.corpus import THRESHOLD
from lexrubric.papers.eurovoc.inputs import Input, Ordering
from lexrubric.thesaurus import Thesaurus
from lexrubric.thesaurus.packed import pack


@dataclass(frozen=True)
class Recipe:
    """How the inputs were composed, so that the model can do the same to new documents."""

    ordering: Ordering
    pipeline: str | None = None
    analysed_characters: int | None = None


def finetune(
    train: Sequence[Input],
    dev: Sequence[Input],
    recipe: Recipe,
    pretrained: Pretrained,
    settings: Training,
    thesaurus: Thesaurus,
    checkpoint: Path,
    device: str | None = None,
    jobs: int | None = None,
) -> StoredModel:
    """Train, or go on from `checkpoint`. The caller deletes that file once the result is safe."""
    seed, chosen_device = recipe.ordering.seed, choose_device(device)
    if jobs:
        torch.set_num_threads(jobs)
    budget, window = TokenBudget(pretrained.tokenizer(), settings.max_tokens), pretrained.window()
    documents = [given.document for given in train]
    languages = sorted({document.lang or "en" for document in documents})
    concepts = sorted({label for document in documents for label in document.labels})
    learned, held_out = (_examples(inputs, concepts, budget, window) for inputs in (train, dev))
    # More epochs or patience only prolong a training, so they may change.
    identity = {key: value for key, value in asdict(settings).items() if key not in ("epochs", "patience")}
    identity |= {"encoder revision": pretrained.revision, "seed": seed, "input": _hash([learned, held_out], concepts)}
    torch.manual_seed(seed)  # for any layer that the pretrained files lack
    encoder = pretrained.model()
    saved = Checkpoint(checkpoint, identity)
    try:
        network, progress = fit(encoder, learned, held_out, settings, seed, chosen_device, saved)
    except torch.OutOfMemoryError as error:
        raise UsageError(
            f"{chosen_device} ran out of memory. Give fewer max_tokens, or a smaller encoder.", code="out-of-memory"
        ) from error

    manifest = {
        "task": "concepts",
        "engine": "encoder",
        "languages": languages,
        "concepts": concepts,
        "threshold": THRESHOLD,
        "thesaurus": {"name": thesaurus.name, "version": thesaurus.version},
        "replacements": dict(thesaurus.replacements),
        "encoder": asdict(pretrained),
        "input": {
            "configuration": recipe.ordering.configuration.name,
            "seed": seed,
            "pipeline": recipe.pipeline,
            "analysed_characters": recipe.analysed_characters,
            "max_tokens": settings.max_tokens,
            "window": window,
        },
        "settings": asdict(settings),
        "training": {"documents": len(train), "dev": len(dev), "best_epoch": progress.best_epoch},
        "epochs": progress.history,
    }
    files = {
        "weights": safetensors.torch.save(copy_weights(network)),
        "config": encoder.config.to_json_string(use_diff=False).encode(),
        "tokenizer": budget.tokenizer.to_str().encode(),
        "thesaurus": pack(thesaurus, {"en", thesaurus.main_language, *languages}),
    }
    arrays = {name: np.frombuffer(content, np.uint8) for name, content in files.items()}
    arrays["fingerprints"] = np.sort(fingerprints(documents))
    return StoredModel(manifest, arrays | recipe.ordering.to_arrays())


def _examples(inputs: Sequence[Input], concepts: Sequence[str], budget: TokenBudget, window: int) -> Examples:
    columns = {concept: column for column, concept in enumerate(concepts)}
    gold = sparse.lil_array((len(inputs), len(concepts)), dtype=np.float32)
    for row, given in enumerate(inputs):
        gold[row, [columns[label] for label in given.document.labels if label in columns]] = 1
    return Examples([budget.windows(given.text(), window).ids for given in inputs], gold.tocsr())


def _hash(parts: Sequence[Examples], concepts: Sequence[str]) -> str:
    digest = xxhash.xxh3_128(" ".join(concepts).encode())
    for inputs, gold in parts:
        for array in (*(window for document in inputs for window in document), gold.indices, gold.indptr):
            digest.update(array.tobytes())
    return digest.hexdigest()
