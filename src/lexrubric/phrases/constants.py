"""The numbers that steer ranking. A model records them, because its trees were fitted with these and no others."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class RuleWeights:
    """Of the fixed rule in `ranking/rule.py`, in log-odds. They are set, not fitted."""

    noun: float = 0.5
    recurs_elsewhere: float = 2.0
    rare_words: float = 0.3
    rare_phrase: float = 0.2
    repetition: float = 0.75
    cited_act: float = 3.5
    function_word: float = 0.5
    plural: float = 1.5  # an index gives its headings in the singular
    legal_words: float = 0.5
    glossary_term: float = 1.5
    term_in_subject: float = 1.5
    statute: float = 3.0
    scale: float = 0.67  # from the sum of the above to log-odds
    shift: float = -6.5


@dataclass(frozen=True)
class Constants:
    sets_cover_aside: bool = True
    opening: int = 500  # tokens in which a judgment says what it is about
    closing: int = 200  # and what it decides
    early: int = 400  # tokens in which one mention is enough for the shortlist
    lists_citations: bool = True  # as is one mention of "Regulation (EC) No 44/2001" anywhere
    no_singular: float = 0.85  # a word that is plural this often, as "goods" is, has no singular
    neighbours: int = 100  # earlier cases that are consulted
    voters: int = 20  # the nearest of them, which vote for their catchphrases
    nearest_voters: int = 3
    borrowed: int = 80  # editors' phrases that are tried for a text that lacks them
    headings: int = 50  # the same for the glossary's headings
    usual: float = 0.03  # a phrase in this share of a court's judgments is part of its idiom
    # A text is a court's own not at all up to the first likeness, and wholly from the second.
    own_likeness: tuple[float, float] = (0.42, 0.6)
    wary_likeness: tuple[float, float] = (0.5, 0.75)
    kin_likeness: tuple[float, float] = (0.35, 0.6)  # in place of the wary one, for a text of the court's own system
    other_system: float = 0.4  # what is left of the likeness of a text from another legal system
    unknown_system: float = 0.75  # and of one whose system does not show
    strangers_apart: bool = True  # no court's history touches a text that none claims
    reordered: int = 300  # the best phrases of a text, on which a court's second forest is asked
    endorsed_rate: float = 0.2  # editors vouch for a phrase that they chose in this share of its appearances
    endorsed_score: float = 0.3  # or for one of theirs that scores this much
    emphasises: bool = True  # an edited list is ranked as `ranking/emphasis.py` says
    tree_share: float = 0.85  # the general ranker's odds are (rule + tree_share * trees) / damping
    heading_tree_share: float = 0.25  # less for the glossary's headings, which few training courts use
    damping: float = 1.0
    rule: RuleWeights = RuleWeights()

    def to_settings(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any] | None) -> "Constants":
        """The first release recorded none."""
        return VERSION_1 if settings is None else cls(**{**settings, "rule": RuleWeights(**settings["rule"])})


VERSION_1 = Constants(
    sets_cover_aside=False,
    opening=500,
    closing=200,
    early=400,
    lists_citations=False,
    no_singular=0.85,
    neighbours=100,
    voters=20,
    nearest_voters=3,
    borrowed=80,
    usual=0.03,
    own_likeness=(0.42, 0.6),
    wary_likeness=(0.35, 0.75),
    kin_likeness=(0.35, 0.75),
    strangers_apart=False,
    endorsed_rate=0.2,
    endorsed_score=0.3,
    emphasises=False,
    tree_share=0.5,
    heading_tree_share=0.5,
    damping=1.5,
    rule=RuleWeights(0.5, 2.0, 0.3, 0.2, 0.75, 3.5, 0.5, 1.5, 0.0, 0.0, 0.0, 0.0, scale=1.0, shift=0.0),
)
"""Every value is spelled out, so that a change of the defaults leaves old models as they were."""
