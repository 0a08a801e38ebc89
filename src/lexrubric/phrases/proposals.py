"""What every catchphrase engine offers, so that editing, listing and scoring are written once."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np

from lexrubric.models import StoredModel
from lexrubric.phrases.candidates.background import Background
from lexrubric.sparse.rows import offsets_of

MOST_PLACES = 25  # of one phrase, from the start of the text


class Kind(IntEnum):
    """The first five are the levels of a glossary."""

    PLAIN = 0
    TERM = 1  # a term of art, proposed only where the text holds it
    HEADING = 2
    FORMULA = 3  # reporters print it, but it says little on its own: "scope", "appeal dismissed"
    SUBJECT = 4
    STATUTE = 5  # the title of the Act on which the text dwells most


class Proposals(NamedTuple):
    """A row for each phrase of some texts. Those of text `i` are `bounds[i]:bounds[i + 1]`, best first."""

    bounds: np.ndarray
    wordings: list[str]  # as the text or a vocabulary writes it
    scores: np.ndarray  # 0 to 1
    place_bounds: np.ndarray  # a phrase that the text does not hold has no places
    places: np.ndarray  # a start and an end in each row
    kinds: np.ndarray
    lines: np.ndarray  # of the glossary, or -1; phrases of one line mean the same
    complete: np.ndarray  # somewhere it stands on its own, not as a piece of a longer term
    endorsed: np.ndarray  # the text is like those of a training court, whose editors use this phrase
    inflected: np.ndarray  # the wording is a plural or a case of the phrase
    as_indexed: np.ndarray  # an edited list undoes that too, as a raw one always does
    edited_closely: bool = True  # a version-1 model's lists keep their bare provisions, near repeats and long shots

    @classmethod
    def plain(cls, rankings: Sequence[Sequence[tuple[str, float, Sequence[Sequence[int]]]]]) -> "Proposals":
        """From an engine that knows only each phrase, its score and its places."""
        rows = [row for ranking in rankings for row in ranking]
        bounds, place_bounds = offsets_of(list(map(len, rankings))), offsets_of([len(row[2]) for row in rows])
        wordings, scores = [row[0] for row in rows], np.array([row[1] for row in rows], np.float64)
        places = np.array([span for row in rows for span in row[2]], np.int64).reshape(-1, 2)
        kinds, no = np.full(len(rows), Kind.PLAIN), np.zeros(len(rows), np.bool_)
        return cls(bounds, wordings, scores, place_bounds, places, kinds, kinds - 1, ~no, no, no, no)


class PhraseRanker(Protocol):
    """What a model does for one language."""

    @property
    def background(self) -> Background: ...

    def rank(self, texts: Sequence[str], depth: int, *, to_print: bool) -> Iterable[tuple[Sequence[int], Proposals]]:
        """The best `depth` phrases of each text, in groups that each name their texts. Called from several threads."""
        ...


class PhraseModel(Protocol):
    """A trained catchphrase model. Its arrays have `fingerprints`, of the documents that it was trained on."""

    stored: StoredModel

    def in_language(self, lang: str) -> PhraseRanker: ...
