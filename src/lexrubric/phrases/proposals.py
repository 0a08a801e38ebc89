"""What every catchphrase engine offers, so that editing, listing and evaluating are written once."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from lexrubric.models import StoredModel
from lexrubric.phrases.candidates.background import Background

MOST_PLACES = 25  # of one phrase, from the start of the text


class Proposal(NamedTuple):
    phrase: str
    score: float  # 0 to 1
    places: Sequence[int]  # start, end, start, end... Empty for a phrase borrowed from other cases.
    wording: str  # what an edited list prints: the phrase, or the text's own plural of it
    endorsed: bool = False  # the text is like those of a training court, whose editors use this phrase
    complete: bool = True  # somewhere it stands on its own, not as a piece of a longer term


class PhraseRanker(Protocol):
    """A trained catchphrase model. Its arrays have `fingerprints`, of the documents that it was trained on."""

    stored: StoredModel
    background: Background

    def rank(self, texts: Sequence[str], depth: int) -> list[list[Proposal]]:
        """Up to `depth` phrases for each text, best first. Called from several threads at once."""
        ...
