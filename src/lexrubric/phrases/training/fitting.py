"""Training the default engine on judgments and the catchphrases that editors gave them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import families, fingerprints
from lexrubric.messages import log, track
from lexrubric.models import StoredModel, prefixed
from lexrubric.parallel import slices, thread_map
from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.printed_summary import without_printed_summary
from lexrubric.phrases.candidates.spans import find_candidates, word_pairs
from lexrubric.phrases.engine import FEATURE_VERSION
from lexrubric.phrases.ranking.court import Court
from lexrubric.phrases.ranking.forest import grow
from lexrubric.phrases.ranking.general import HOUSE_STYLE, General, as_columns
from lexrubric.phrases.ranking.history import History, topic_weights
from lexrubric.phrases.ranking.history_features import consult_history
from lexrubric.phrases.ranking.text_features import Features, describe, shortlist
from lexrubric.phrases.training.history import Indexed, compile_history, known_phrases, read_gold
from lexrubric.text.table import index_keys

FEWEST_JUDGMENTS = 5
_FOLDS = 20
_BATCH = 16  # judgments described at a time
_UNLIKELY_KEPT = 0.08  # of the rare phrases that no editor has used; their weight makes up for the rest
_BORROW_FROM = 0.15  # the share of catchphrases that their own judgments do not contain

_TREES = {"learning_rate": 0.06, "feature_fraction": 0.3, "lambda_l2": 10, "max_bin": 63, "max_delta_step": 2}
_COURT_TREES = _TREES | {"num_iterations": 300, "num_leaves": 20, "min_data_in_leaf": 10, "extra_trees": True}
_GENERAL_TREES = _TREES | {"num_iterations": 150, "num_leaves": 12, "min_data_in_leaf": 10, "extra_trees": True}


class Examples(NamedTuple):
    """Phrases of training judgments, each described by a history that never saw its judgment."""

    features: Features
    general: list[str]  # the features that need no history
    gold: np.ndarray
    weights: np.ndarray
    familiarity: np.ndarray  # of each judgment


class _Settings(NamedTuple):
    may_borrow: bool
    wary: bool
    seed: int


def train(
    courts: Sequence[Sequence[Document]],
    background: Background,
    *,
    may_borrow: bool = True,
    seed: int = 0,
    jobs: int | None = None,
) -> StoredModel:
    """Each court is a list of judgments as `corpus.prepare` gives them. Each gets a ranker of its own."""
    arrays = dict(background.arrays)
    described, lessons = [], []
    settings = _Settings(may_borrow, len(courts) > 1, seed)
    for number, judgments in enumerate(courts):
        court, examples = _train_court(judgments, background, settings, jobs)
        own = {**court.history.arrays, **court.forest.arrays("ranker")}
        arrays |= prefixed(f"court{number}", own)
        summary = {"judgments": len(judgments), "borrows": court.history.borrows, "familiarity": court.familiarity}
        described.append(summary | {"wary": court.wary, "features": court.forest.features})
        lessons.append(examples)
    general = _train_general(lessons, seed)
    everything = [judgment for judgments in courts for judgment in judgments]
    arrays |= general.forest.arrays("general") | {"fingerprints": np.sort(fingerprints(everything))}
    manifest: dict[str, Any] = {
        "task": "catchphrases",
        "engine": "ranker",
        "languages": sorted({judgment.lang for judgment in everything if judgment.lang}),
        "features": FEATURE_VERSION,
        "settings": {"seed": seed, "court_trees": _COURT_TREES, "general_trees": _GENERAL_TREES},
        "courts": described,
        "general": {"offset": general.offset, "features": general.forest.features},
    }
    return StoredModel(manifest, arrays)


def _train_court(
    judgments: Sequence[Document], background: Background, settings: _Settings, jobs: int | None
) -> tuple[Court, Examples]:
    may_borrow, wary, seed = settings
    family = np.unique(families(judgments, fingerprints(judgments)), return_inverse=True)[1]
    if family.max() + 1 < FEWEST_JUDGMENTS:
        raise UsageError(
            f"Training needs at least {FEWEST_JUDGMENTS} different judgments with catchphrases, "
            f"and got {family.max() + 1}. Add more, or use the shipped model.",
            code="too-few-documents",
        )
    texts = [without_printed_summary(judgment.text) for judgment in judgments]
    cases = _cases(judgments, texts, background, jobs)
    unquoted = np.mean([np.isin([gold.key for gold in case.gold], case.keys, invert=True).mean() for case in cases])
    borrow = may_borrow and bool(unquoted >= _BORROW_FROM)
    if borrow:
        log.info(f"{unquoted:.0%} of the catchphrases are not in their text, so the model will also borrow phrases.")
    folds = np.random.default_rng(seed).permutation(family.max() + 1)[family] % _FOLDS

    def held_out(fold: int) -> list[Examples]:
        history = compile_history([cases[at] for at in np.flatnonzero(folds != fold)], background, borrow=borrow)
        members, random = np.flatnonzero(folds == fold), np.random.default_rng([seed, fold])
        batches = (members[part] for part in slices(len(members), _BATCH))
        return [
            _examples([texts[at] for at in batch], [cases[at] for at in batch], background, history, wary, random)
            for batch in batches
        ]

    numbers = np.unique(folds).tolist()
    parts = track(thread_map(held_out, numbers, jobs), "Describing phrases", len(numbers))
    examples = _joined([part for fold in parts for part in fold])
    if not examples.gold.any():
        raise UsageError(
            "No catchphrase occurs in its own judgment or is shared with another, so there is nothing to learn. "
            "Check that the catchphrases belong to these texts.",
            code="nothing-to-learn",
        )
    names = list(examples.features)
    columns = as_columns(examples.features, names, len(examples.gold))
    forest = grow(names, columns, examples.gold, examples.weights, _COURT_TREES | {"seed": seed})
    history = compile_history(cases, background, borrow=borrow)
    return Court(history, forest, round(float(np.median(examples.familiarity)), 4), wary), examples


def _cases(
    judgments: Sequence[Document], texts: Sequence[str], background: Background, jobs: int | None
) -> list[Indexed]:
    gold = [read_gold(background, judgment.catchphrases) for judgment in judgments]
    keys, whole = known_phrases([phrase for phrases in gold for phrase in phrases])
    known = index_keys(keys)

    def case(number: int) -> Indexed:
        found = find_candidates(background.grammar.read([texts[number]]), known, whole)
        spreads = background.column("spread", background.find(found.keys))
        return Indexed(gold[number], found.keys.copy(), topic_weights(found.counts, spreads))

    return list(track(thread_map(case, range(len(texts)), jobs), "Reading judgments", len(texts)))


def _examples(
    texts: Sequence[str],
    cases: Sequence[Indexed],
    background: Background,
    history: History,
    wary: bool,
    random: np.random.Generator,
) -> Examples:
    words = background.grammar.read(texts)
    listed = shortlist(words, background, history)
    described = describe(listed, background)
    past = consult_history(listed, described, history)
    owners = np.append(listed.texts, past.borrowers).astype(np.int64)
    names = [*described, *past.features]
    features = dict(zip(names, as_columns(described | past.features, names, len(owners)), strict=True))

    # A quoted phrase must match in number too; a borrowed one is spelled as the editors mostly did.
    forms = [(at << 33 | gold.key << 1 | gold.plural) for at, case in enumerate(cases) for gold in case.gold]
    quoted = np.isin(owners[: len(listed.rows)] << 33 | listed.keys.astype(np.int64) << 1 | listed.plural, forms)
    borrowed = np.isin(past.borrowers << 32 | history.keys[past.borrowed], np.array(forms) >> 1)
    gold = np.append(quoted, borrowed)

    chance = np.where(gold | (features["given"] > 0) | (features["count"] >= 6), 1, _UNLIKELY_KEPT)
    kept = random.random(len(gold)) < chance
    # Every judgment counts alike in the measures, so one of few catchphrases is worth more than one of many.
    worth = np.sqrt(12 / np.array([len(case.gold) for case in cases]))
    weights = np.where(gold, worth[owners], 1 / chance)
    sample = {name: values[kept] for name, values in features.items()}
    return Examples(
        sample,
        list(described),
        gold[kept],
        weights[kept],
        history.familiarity(word_pairs(words), background, wary=wary),
    )


def _joined(parts: Sequence[Examples], names: Iterable[str] = ()) -> Examples:
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in names or parts[0].features}
    return Examples(features, parts[0].general, *map(np.concatenate, zip(*(part[2:] for part in parts), strict=True)))


def _train_general(courts: Sequence[Examples], seed: int) -> General:
    """Each court weighs the same, and citations are left to the rule: their form is a court's own."""
    usual = np.mean([len(court.familiarity) for court in courts])
    balanced = [court._replace(weights=court.weights * usual / len(court.familiarity)) for court in courts]
    examples = _joined(balanced, courts[0].general)
    kept = (examples.features["regular"] > 0) & (examples.features["numbers"] == 0)
    features = {name: values[kept] for name, values in examples.features.items()}
    names, gold, weights = (
        [name for name in features if name not in HOUSE_STYLE],
        examples.gold[kept],
        examples.weights[kept],
    )
    forest = grow(names, as_columns(features, names, len(gold)), gold, weights, _GENERAL_TREES | {"seed": seed})
    # Shift the odds so that the scores add up to as many catchphrases as editors give.
    expected = np.sum(weights * np.exp(General(forest).predict(features)))
    return General(forest, round(float(np.log((weights[gold].sum() + 1) / expected)), 3))
