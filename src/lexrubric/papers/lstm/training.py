"""Training the paper's model."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import fingerprints
from lexrubric.messages import track
from lexrubric.models import StoredModel
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.papers.lstm.engine import Embedding, Window
from lexrubric.papers.lstm.network import DROPOUT, UNITS, WINDOW, Network
from lexrubric.papers.lstm.ngrams import Phrase, candidates, neighbours
from lexrubric.papers.lstm.vectors import Vectors
from lexrubric.parallel import slices
from lexrubric.phrases.candidates.printed_summary import without_printed_summary

_BATCH = 32  # Keras's default, as is Adam's learning rate


def train(
    judgments: Sequence[Document], dictionary: Dictionary, vectors: Vectors, *, epochs: int, strict: bool, seed: int
) -> StoredModel:
    """With `strict`, a word joins the stop list even if it is part of a catchphrase."""
    texts = [dictionary.clean(without_printed_summary(judgment.text)).words for judgment in judgments]
    gold = [_cleaned_gold(judgment, dictionary) for judgment in judgments]
    arrays = _word_arrays(texts, dictionary, vectors)
    embed, random = Embedding(arrays), np.random.default_rng(seed)

    stop = np.array([word in ENGLISH_STOP_WORDS for word in dictionary.words])
    spared = set() if strict else {word for phrases in gold for phrase in phrases for word in phrase}
    windows: list[Window] = []
    labels: list[np.ndarray] = []
    for number in random.permutation(len(texts)):
        grams = candidates(texts[number], stop)
        is_gold = np.array([phrase in gold[number] for phrase in grams.phrases(texts[number])], np.float32)
        windows += embed.windows(texts[number], grams)
        labels += [is_gold[part] for part in slices(len(is_gold), WINDOW)]
        stop[list(neighbours(texts[number], gold[number]) - spared)] = True
    if not any(part.any() for part in labels):
        raise UsageError(
            "No catchphrase is among the candidates, so the LSTM has nothing to learn. Check the corpus.",
            code="nothing-to-learn",
        )

    arrays |= _fit(embed, windows, labels, epochs, seed)
    arrays |= {"stop": stop, "fingerprints": np.sort(fingerprints(judgments))}
    settings = {"units": UNITS, "dropout": DROPOUT, "window": WINDOW, "epochs": epochs, "strict": strict, "seed": seed}
    training = {"judgments": len(judgments), "stop_words": int(stop.sum())}
    manifest = {"task": "catchphrases", "engine": "lstm", "languages": ["en"]}
    return StoredModel(manifest | {"settings": settings, "training": training}, arrays)


def _cleaned_gold(judgment: Document, dictionary: Dictionary) -> set[Phrase]:
    return {tuple(dictionary.clean(phrase).words.tolist()) for phrase in judgment.catchphrases} - {()}


def _word_arrays(texts: Sequence[np.ndarray], dictionary: Dictionary, vectors: Vectors) -> dict[str, np.ndarray]:
    words = sorted(vectors)
    rows = np.zeros(len(dictionary.words), np.int32)
    rows[[dictionary.positions[word] for word in words]] = np.arange(1, len(words) + 1)
    spread = np.bincount(np.concatenate([np.unique(text) for text in texts]), minlength=len(rows))
    return {
        "dictionary": np.frombuffer("\n".join(dictionary.words).encode(), np.uint8),
        "vector_rows": rows,
        "vectors": np.pad(np.array([vectors[word] for word in words], np.float16), ((1, 0), (0, 0))),
        "idf": (np.log((len(texts) + 1) / (spread + 1)) + 1).astype(np.float32),
    }


def _fit(
    embed: Embedding, windows: Sequence[Window], labels: Sequence[np.ndarray], epochs: int, seed: int
) -> dict[str, np.ndarray]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # sums split over threads round differently, and the model would depend on the machine
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            network = Network(embed.vectors.shape[1])
            optimiser = torch.optim.Adam(network.parameters())
            for _ in track(range(epochs), "Epochs", epochs):
                for batch in torch.randperm(len(windows)).split(_BATCH):
                    odds = network(embed([windows[at] for at in batch.tolist()]))
                    wanted = torch.from_numpy(np.concatenate([labels[at] for at in batch.tolist()]))
                    optimiser.zero_grad()
                    torch.nn.functional.binary_cross_entropy_with_logits(odds, wanted).backward()
                    optimiser.step()
    finally:
        torch.set_num_threads(threads)
    return {name: weights.numpy() for name, weights in network.state_dict().items()}
