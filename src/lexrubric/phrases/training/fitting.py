"""Growing the trees of a court's ranker, and of the general one."""

from collections.abc import Sequence

import numpy as np

from lexrubric.phrases.constants import Constants
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.court import Court
from lexrubric.phrases.ranking.forest import Forest, grow
from lexrubric.phrases.ranking.general import General, judged_in_general
from lexrubric.phrases.training.examples import Examples, Lesson, joined

_TREES = {"learning_rate": 0.06, "feature_fraction": 0.3, "lambda_l2": 10, "max_bin": 63, "max_delta_step": 2}
_TREES |= {"min_data_in_leaf": 10, "extra_trees": True}
COURT_TREES = _TREES | {"num_iterations": 200, "num_leaves": 20, "learning_rate": 0.075}
GENERAL_TREES = _TREES | {"num_iterations": 150, "num_leaves": 12}
ORDER_TREES = _TREES | {"num_iterations": 200, "num_leaves": 20, "objective": "lambdarank"}
ORDER_TREES |= {"lambda_l2": 1, "max_delta_step": 0, "lambdarank_truncation_level": 30}

_ORDERED_FROM = 50  # judgments; fewer teach the trees that order phrases little but noise
_LIKELY = 100  # phrases a judgment, on which the two scales are matched
_LONGEST_LIST = 10_000  # the most examples that LightGBM orders against each other
_USUAL_GIVEN, _GENERAL_GIVEN = 12, 5  # catchphrases a judgment
_ALL_KEPT_FROM, _FEWEST_KEPT = -3.0, 0.004  # log-odds, and a share
_HOUSE_STYLE = ("is_plural", "form_share", "first_place_share", "last_place", "reach")
"""Features that tell more about a court than about a phrase. The general ranker does without them."""


def fit_court(lesson: Lesson, language: Language, *, wary: bool, seed: int) -> Court:
    examples = lesson.examples
    # Every judgment counts alike in the measures, so one of few catchphrases is worth more than one of many.
    weights = np.where(examples.gold, np.sqrt(_USUAL_GIVEN / examples.given), examples.weights)
    forest = grow(examples.features, examples.gold, COURT_TREES | {"seed": seed}, weight=weights)
    ordering = _fit_ordering(examples, forest, seed) if lesson.history.case_count >= _ORDERED_FROM else None
    return Court(language, lesson.history, forest, ordering, lesson.familiarity, wary, lesson.system)


def _fit_ordering(examples: Examples, forest: Forest, seed: int) -> Forest:
    """Trees that learn only which of a judgment's phrases go before which, put on the scale of the first `forest`."""
    order = np.argsort(examples.judgments, kind="stable")
    features, judgments = {name: values[order] for name, values in examples.features.items()}, examples.judgments[order]
    starts = np.flatnonzero((np.arange(len(order)) - np.searchsorted(judgments, judgments)) % _LONGEST_LIST == 0)
    sizes = np.diff(starts, append=len(order))
    thinned = np.log(examples.weights[order])  # how much likelier a phrase looks because its like were left out
    ordering = grow(features, examples.gold[order], ORDER_TREES | {"seed": seed + 1}, group=sizes, init_score=thinned)
    odds, ranks = (trees.predict(features, len(order)) for trees in (forest, ordering))
    likely = np.argsort(-odds, kind="stable")[: _LIKELY * len(sizes)]
    scale = odds[likely].std() / max(ranks[likely].std(), 1e-6)
    return ordering.rescaled(scale, odds[likely].mean() - scale * ranks[likely].mean())


def fit_general(lessons: Sequence[Lesson], shares: Sequence[float], constants: Constants, *, seed: int) -> General:
    """Each court counts for its share, however many judgments it has and however freely it indexes them."""
    usual, random = np.mean([lesson.history.case_count for lesson in lessons]), np.random.default_rng(seed)
    names = [name for name in lessons[0].general if name not in _HOUSE_STYLE]
    parts = []
    for lesson, share in zip(lessons, shares, strict=True):
        examples = _thinned(lesson.examples, names, random)
        weights = np.where(examples.gold, _GENERAL_GIVEN / examples.given, examples.weights)
        parts.append(examples._replace(weights=weights * share * usual / lesson.history.case_count))
    features, gold, weights, *_ = joined(parts, names)
    forest = grow(features, gold, GENERAL_TREES | {"seed": seed}, weight=weights, init_score=features["rule"])
    return General(forest, constants)


def _thinned(examples: Examples, names: Sequence[str], random: np.random.Generator) -> Examples:
    """The examples that the general ranker judges. The fewer the rule's odds, the fewer wrong ones are needed."""
    wanted = np.clip(np.exp(examples.features["rule"] - _ALL_KEPT_FROM), _FEWEST_KEPT, 1)
    chance = np.where(examples.gold, 1, np.minimum(wanted * examples.weights, 1))
    kept = judged_in_general(examples.features) & (random.random(len(chance)) < chance)
    examples = examples._replace(weights=examples.weights / chance)
    return Examples({name: examples.features[name][kept] for name in names}, *(part[kept] for part in examples[1:]))
