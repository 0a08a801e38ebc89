"""The pair of passages behind a match: the query's best window for it, and the stretch of the case that answers."""

import numpy as np

from lexrubric.document import Document, Evidence
from lexrubric.jit import kernel
from lexrubric.precedents.query import WINDOW, Query
from lexrubric.precedents.terms import Terms
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import SENTENCE, Tokens

_REACH = 40  # words by which a passage may grow on each side, to start and end with a sentence
_CORE = 0.95  # the share of the matched weight that a passage keeps when its thin ends are trimmed
_MARKED = 0.05  # of the heaviest word's weight; lighter ones are too common to point out


def passage_pair(
    document: Document, query: Query, window: int, rarities: np.ndarray, case: Document, case_terms: Terms
) -> tuple[Evidence | None, Evidence | None]:
    """The passage of the query, and that of the case. Both sets of terms are words, or both are meanings."""
    start, end = query.windows[window]
    asked = query.uses[start:end]
    wanted = np.unique(asked[asked >= 0])
    tokens, hashes = case_terms
    found = np.empty(hashes.shape, np.int64)  # positions in `wanted`, or -1
    first = _best_stretch(hashes, index_keys(query.terms[wanted]), rarities[wanted], np.zeros_like(wanted), found)
    answered = np.append(wanted, -1)[found[first : first + WINDOW]]
    if not (answered >= 0).any():
        return None, None
    weights = np.zeros(len(rarities) + 1)  # its last item stands for "no term"
    weights[answered] = np.append(rarities, 0)[answered]
    return (
        _evidence(document, query.tokens, start, weights[asked].sum(axis=1)),
        _evidence(case, tokens, first, weights[answered].sum(axis=1)),
    )


def _evidence(document: Document, tokens: Tokens, offset: int, weights: np.ndarray) -> Evidence:
    """The sentences around the tokens, from `offset` on, that carry the weight."""
    running = np.cumsum(weights)
    first, last = offset + np.searchsorted(running, running[-1] * np.array([1 - _CORE, 1 + _CORE]) / 2)
    opens, count = tokens.breaks, len(tokens.breaks)
    first = next((at for at in range(first, max(first - _REACH, -1), -1) if opens[at] >= SENTENCE), first)
    following = range(last + 1, min(last + _REACH, count) + 1)
    last = next((at - 1 for at in following if at == count or opens[at] >= SENTENCE), last)
    start, end, text = int(tokens.starts[first]), int(tokens.ends[last]), document.text
    if start >= len(text):
        return Evidence("title", 0, len(document.title), document.title)
    end = min(end, len(text))
    while end < len(text) and text[end] in '.;?!)]"”’':
        end += 1
    counted = offset + np.flatnonzero(weights >= _MARKED * weights.max())
    marks = zip(tokens.starts[counted].tolist(), tokens.ends[counted].tolist(), strict=True)
    return Evidence("text", start, end, text[start:end], tuple(at for at in marks if start <= at[0] < at[1] <= end))


@kernel
def _best_stretch(
    hashes: np.ndarray, table: np.ndarray, weights: np.ndarray, counts: np.ndarray, found: np.ndarray
) -> int:
    """Where the WINDOW tokens start whose distinct wanted terms weigh most."""
    weight = most = 0.0
    best = 0
    for at in range(len(hashes)):
        for kind in range(hashes.shape[1]):
            term = found[at, kind] = find(table, np.int64(hashes[at, kind]))  # type: ignore[arg-type]
            if term >= 0:
                weight += weights[term] if counts[term] == 0 else 0.0
                counts[term] += 1
            leaving = found[at - WINDOW, kind] if at >= WINDOW else -1
            if leaving >= 0:
                counts[leaving] -= 1
                weight -= weights[leaving] if counts[leaving] == 0 else 0.0
        if weight > most + 1e-6:
            most, best = weight, max(at + 1 - WINDOW, 0)
    return best
