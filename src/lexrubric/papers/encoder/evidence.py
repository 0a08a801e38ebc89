"""Evidence from an encoder: the sentences that, read alone, score highest for a concept.

The states of a sentence's tokens within the document would not do: attention spreads a topic over all of them.
"""

from itertools import pairwise

import numpy as np

from lexrubric.document import Evidence
from lexrubric.papers.eurovoc.inputs import Input
from lexrubric.text.analyzer import VERSION_1
from lexrubric.text.tokens import SENTENCE

_PASSAGES = 2


def sentences(given: Input, read: int) -> list[Evidence]:
    """Those within the first `read` characters of the input's text, as passages of the document."""
    fields, texts = [], []
    for field, start, end in given.passages:
        if read > 0:
            fields.append((field, start))
            texts.append(getattr(given.document, field)[start : min(end, start + read)])
        read -= end - start + 1
    words, found = VERSION_1.tokenize(texts, None), []  # only the breaks count, and no language changes them
    for number, ((field, origin), text) in enumerate(zip(fields, texts, strict=True)):
        own = slice(*words.bounds[number : number + 2])
        starts = words.starts[own][words.breaks[own] >= SENTENCE] - words.origins[number]
        # A word's bracket or quotation mark belongs to its sentence.
        cuts = [len(text[:start].rstrip("([‘“«'\"")) for start in starts[1:].tolist()]
        for start, end in pairwise([0, *cuts, len(text)]):
            if sentence := text[start:end].rstrip():
                found.append(Evidence(field, origin + start, origin + start + len(sentence), sentence))
    return found


def strongest(passages: list[Evidence], logits: np.ndarray) -> tuple[Evidence, ...]:
    """The best passage, and the next if it would be enough by itself."""
    best = np.argsort(-logits, kind="stable")[:_PASSAGES]
    return tuple(passages[row] for rank, row in enumerate(best) if rank == 0 or logits[row] >= 0)
