"""Finding the features that a language's laws have whatever their subject."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexrubric.concepts.everyday import Everyday, in_language
from lexrubric.concepts.features import extract
from lexrubric.concepts.terms import TermLexicon
from lexrubric.document import Document
from lexrubric.parallel import slices

HALVING_SHARE = 0.25  # a feature that this share of the documents have counts half
_CAUTION = 15  # documents without the feature, added so that a few that are alike prove little
_NEGLIGIBLE = 0.9  # a factor above this is not worth storing
_MUTED = 0.02


def learn_everyday(documents: Sequence[Document], lexicon: TermLexicon, muted: Mapping[str, np.ndarray]) -> Everyday:
    """The documents need no labels, and should be of all subjects.

    `muted` has the keys of further features that hardly count in a language, such as the names of its countries.
    """
    sizes, keys, totals = Counter(document.lang for document in documents), [], []
    for some in slices(len(documents), 500):
        found, languages = extract(documents[some], lexicon), [d.lang or lexicon.own for d in documents[some]]
        keys.append(in_language(found.offsets, found.keys, languages))
        totals.append(np.repeat([sizes[lang] for lang in languages], np.diff(found.offsets)))
    distinct, first, counts = np.unique(np.concatenate(keys), return_index=True, return_counts=True)
    factors = 1 / (1 + (counts / (np.concatenate(totals)[first] + _CAUTION) / HALVING_SHARE) ** 2)
    for lang, own in muted.items():
        own = in_language(np.array([0, len(own)]), own, [lang])
        distinct, factors = np.append(distinct, own), np.append(factors, np.full(len(own), _MUTED))
    order = np.argsort(factors, kind="stable")
    lowest = order[np.unique(distinct[order], return_index=True)[1]]
    worthwhile = lowest[factors[lowest] < _NEGLIGIBLE]
    return Everyday(distinct[worthwhile], np.rint(255 * factors[worthwhile]).astype(np.uint8))
