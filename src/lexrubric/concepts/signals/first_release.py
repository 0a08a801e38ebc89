"""The names of what the models of the first release used. They stored none."""

from lexrubric.concepts.manifest import StageEntry

TRAITS = (
    *("generality", "name_length", "name_rarity", "frequency", "usually_named", "recent_frequency", "unused"),
    "novel",
)
_ABOUT_CANDIDATES = (
    *("linear", "linear_gap", "standing", "rank", "votes", "nearest_votes", "recent_votes"),
    *("centroid", "centroid_standing", "preferred_term", "phrase_term", "word_term", "doubtful_term"),
    *("preferred_term_in_title", "phrase_term_in_title", "word_term_in_title", "doubtful_term_in_title"),
    *("name_words", "name_words_in_title", "term_reliability", "term_reliability_in_title"),
    *("cited", "cited_in_title", "named", "named_kin", "named_group"),
    *("likely_companions", "likely_kin", "likely_group"),
)
_ABOUT_DOCUMENTS = (
    *("nearest_neighbour", "other_neighbours", "neighbour_recency", "likely_total", "likely_best", "title_cites"),
    *("cue_count", "term_count", "term_count_in_title", "foreignness"),
)


def stage_entry(number: int, threshold: float) -> StageEntry:
    earlier = ("earlier", "earlier_standing") if number else ()
    signals = [*_ABOUT_CANDIDATES, *TRAITS, *earlier, *_ABOUT_DOCUMENTS]
    return {"signals": signals, "traits": list(TRAITS), "constants": {}, "threshold": threshold}
