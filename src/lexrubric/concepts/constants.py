"""The numbers that steer a stage when it predicts. A model records them, so new values leave older models as they were.

The defaults are those of the first release, whose models recorded none. To change a value for new models, give it
in `training/recipes.py`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Constants:
    # Reading. A word counts (h / (h + its position)) ** fading, since a law states its subject first.
    half_weight_at: int = 500  # h, in tokens
    fading: int = 1
    least_weight: float = 0.0  # however late it stands
    least_count: float = 0.0  # a feature that counts less in all is left out

    # Vectors
    most_features: int = 700  # of one document: the rest of a long act adds time and noise
    title_weight: float = 0.7
    pair_weight: float = 0.7
    damping: float = 50.0  # added to a field's squared length, so that three stray words do not pass for a document
    earlier_features: int = 20  # the best concepts of the stage that this one adapts
    earlier_weight: float = 0.0  # of those together, where the document's own features have 1

    # The shortlist
    query_features: int = 60  # the strongest, with which to search for neighbours and centroids
    neighbours: int = 30
    from_neighbours: int = 36
    from_centroids: int = 24
    from_cues: int = 24
    from_kin: int = 8
    from_embeddings: int = 0
    from_earlier: int = 24  # candidates taken over from the stage that this one adapts

    # Where the re-ranker gives way to the rule over terms
    untrained_odds: float = 0.8  # makes up for what a linear model would have added to a concept that is named
    novel_share: float = 0.85  # of its chance by terms alone, which a concept newer than all training documents has
    most_by_rule: float = 0.7  # the highest score in a text unlike the training documents
    citing: float = 2.2  # added to familiarity: to cite what training documents cite is to be of their kind
    steepness: float = 4  # of the change from the rule to the re-ranker

    # Assigning
    lowest_cutoff: float = 0.2  # below this, to assign would be to guess
    unlisted: float = 0.5  # right concepts of a document that its shortlist lacks
