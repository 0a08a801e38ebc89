"""The sentences whose tokens did most for each concept's score."""

import numpy as np

from lexrubric.document import Evidence
from lexrubric.papers.encoder.tokens import Windows
from lexrubric.papers.eurovoc.inputs import Input, Passage
from lexrubric.text.tokens import SENTENCE, tokenize

_PASSAGES = 2


def best_passages(given: Input, windows: Windows, token_logits: np.ndarray) -> list[list[Passage]]:
    """For each column of `token_logits`, which has a row for each token of `windows`."""
    if not windows.end:
        return [[] for _ in token_logits.T]
    origins = np.cumsum([0, *(end - start + 1 for _, start, end in given.passages)])  # in the input's text
    words = tokenize([given.text()[: windows.end]])
    starts = np.union1d(words.starts[words.breaks >= SENTENCE], origins[origins < windows.end])
    is_text = windows.starts >= 0
    sentence_of = np.searchsorted(starts, windows.starts[is_text], "right") - 1
    # How far a sentence stands above the document's mean, allowing for short ones varying more.
    lift = np.zeros((len(starts), token_logits.shape[1]))
    np.add.at(lift, sentence_of, token_logits[is_text] - token_logits[is_text].mean(axis=0))
    lift /= np.sqrt(np.bincount(sentence_of, minlength=len(starts)).clip(1))[:, None]

    sentences = []
    for start, end in zip(starts.tolist(), [*starts[1:].tolist(), windows.end], strict=True):
        place = int(np.searchsorted(origins, start, "right")) - 1
        field, first, last = given.passages[place]
        shift = first - int(origins[place])
        sentences.append(Passage(field, start + shift, min(end + shift, last)))
    ranked = np.argsort(-lift, axis=0, kind="stable")[:_PASSAGES].T
    return [
        [sentences[row] for rank, row in enumerate(rows) if rank == 0 or lift[row, column] > 0]
        for column, rows in enumerate(ranked)
    ]


def quote(given: Input, passages: list[Passage]) -> tuple[Evidence, ...]:
    quotes = ((p, getattr(given.document, p.field)[p.start : p.end].rstrip(" \t\r\n\xa0(")) for p in passages)
    return tuple(Evidence(p.field, p.start, p.start + len(text), text) for p, text in quotes if text)
