"""Learning to tell two kinds of document apart."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse, special

from lexrubric.concepts.kinds import openings
from lexrubric.document import Document
from lexrubric.parallel import slices
from lexrubric.sparse.rows import stacked
from lexrubric.text.lexicon import Lexicon

_PENALTY = 0.1  # on the squared weights


def learn_kinds(first: Sequence[Document], second: Sequence[Document], lexicon: Lexicon) -> np.ndarray:
    """The weights for `second_kind`, by logistic regression.

    Only the features of documents in the lexicon's own language get a weight. The others would tell the language,
    and a language may have examples of one kind alone.
    """
    documents, signs = [*first, *second], np.repeat([-1.0, 1.0], [len(first), len(second)])
    rows = stacked([openings(documents[some], lexicon) for some in slices(len(documents), 2000)])
    own = np.array([document.lang == lexicon.own for document in documents])
    allowed = np.bincount(rows.columns[own[rows.owners]], minlength=rows.width) > 1
    matrix = sparse.csr_array(
        (rows.values * allowed[rows.columns], rows.columns, rows.offsets), (rows.height, rows.width)
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (matrix @ weights[:-1] + weights[-1])
        errors = -signs * special.expit(-margins)
        gradient = np.append(matrix.T @ errors, errors.sum()) + _PENALTY * weights
        return np.logaddexp(0, -margins).sum() + _PENALTY / 2 * weights @ weights, gradient

    best = optimize.minimize(loss, np.zeros(rows.width + 1), jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return best.x.astype(np.float16)
