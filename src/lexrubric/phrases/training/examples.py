"""What trees learn from: the candidates of indexed judgments, each described by a history that lacks its judgment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import families, fingerprints
from lexrubric.messages import log, track
from lexrubric.parallel import slices, thread_map
from lexrubric.phrases.candidates.printed_summary import without_printed_summary
from lexrubric.phrases.candidates.spans import KnownTable, find_candidates, known_table, word_pairs
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.candidates import describe_all
from lexrubric.phrases.ranking.forest import as_columns
from lexrubric.phrases.ranking.history import History, topic_weights
from lexrubric.phrases.ranking.text_features import Features
from lexrubric.phrases.training.history import Indexed, compile_history, known_gold, read_gold

FEWEST_JUDGMENTS = 5
_FOLDS = 20
_BATCH = 16  # judgments described at a time
_PROFILE = 80  # phrases that describe an earlier case
_BORROW_FROM = 0.15  # the share of catchphrases that their own judgments do not contain
# Of the phrases that nothing speaks for, this share is kept, and weighted to stand for the rest.
_UNLIKELY_KEPT, _POSSIBLE_KEPT, _POSSIBLE_ODDS, _LIKELY_ODDS = 0.02, 0.2, -7.0, -5.5
_AMPLE = 400  # judgments; a smaller court keeps more


class Examples(NamedTuple):
    features: Features
    gold: np.ndarray
    weights: np.ndarray  # how many wrong candidates each stands for, or would if it were wrong
    judgments: np.ndarray  # the place of each one's judgment in its court
    given: np.ndarray  # how many catchphrases that judgment has


class Lesson(NamedTuple):
    """All that is learned from one court before any tree is grown."""

    history: History
    examples: Examples
    general: list[str]  # the features that need no history
    familiarity: float
    system: str


class _Part(NamedTuple):
    examples: Examples
    general: list[str]
    familiarity: np.ndarray
    systems: np.ndarray


def different_judgments(judgments: Sequence[Document]) -> np.ndarray:
    """A number for each judgment, which copies of it share."""
    return np.unique(families(judgments, fingerprints(judgments)), return_inverse=True)[1]


def study(judgments: Sequence[Document], language: Language, *, shipped: bool, seed: int, jobs: int | None) -> Lesson:
    """The history of a `shipped` court keeps no phrase as text, and is wary of strangers."""
    family = different_judgments(judgments)
    texts = [without_printed_summary(judgment.text) for judgment in judgments]
    cases = _indexed(judgments, texts, language, jobs)
    unquoted = np.mean([np.isin([gold.key for gold in case.gold], case.keys, invert=True).mean() for case in cases])
    if borrow := bool(unquoted >= _BORROW_FROM):
        log.info(f"{unquoted:.0%} of the catchphrases are not in their text, so the model will also borrow phrases.")
    folds = np.random.default_rng(seed).permutation(family.max() + 1)[family] % _FOLDS

    def history_of(members: Iterable[int]) -> History:
        return compile_history([cases[at] for at in members], language, borrow=borrow, keep_text=not shipped)

    def held_out(fold: int) -> list[_Part]:
        history, members = history_of(np.flatnonzero(folds != fold)), np.flatnonzero(folds == fold)
        known, random = known_table(history.known, language.glossary.known), np.random.default_rng([seed, fold])
        batches = (members[part] for part in slices(len(members), _BATCH))
        return [_describe(batch, texts, cases, language, history, known, shipped, random) for batch in batches]

    numbers = np.unique(folds).tolist()
    parts = [
        part for fold in track(thread_map(held_out, numbers, jobs), "Describing phrases", len(numbers)) for part in fold
    ]
    examples = joined([part.examples for part in parts], parts[0].examples.features)
    if not examples.gold.any():
        raise UsageError(
            "No catchphrase occurs in its own judgment or is shared with another, so there is nothing to learn. "
            "Check that the catchphrases belong to these texts.",
            code="nothing-to-learn",
        )
    familiarity = round(float(np.median(np.concatenate([part.familiarity for part in parts]))), 4)
    ((system, _),) = Counter(np.concatenate([part.systems for part in parts]).tolist()).most_common(1)
    name = language.glossary.systems[system] if system >= 0 else ""
    return Lesson(history_of(range(len(cases))), examples, parts[0].general, familiarity, name)


def joined(parts: Sequence[Examples], names: Iterable[str]) -> Examples:
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in names}
    return Examples(features, *map(np.concatenate, zip(*(part[1:] for part in parts), strict=True)))


def _indexed(
    judgments: Sequence[Document], texts: Sequence[str], language: Language, jobs: int | None
) -> list[Indexed]:
    background = language.background
    gold = [read_gold(background, judgment.catchphrases) for judgment in judgments]
    known = known_table(known_gold([phrase for phrases in gold for phrase in phrases]), language.glossary.known)

    def case(number: int) -> Indexed:
        found = find_candidates(language.grammar.read([language.parts(texts[number]).reasons]), known)
        weights = topic_weights(found.counts, background.column("spread", background.find(found.keys)))
        return Indexed(gold[number], found.keys.copy(), weights, np.argsort(-weights, kind="stable")[:_PROFILE].copy())

    return list(track(thread_map(case, range(len(texts)), jobs), "Reading judgments", len(texts)))


def _describe(
    members: np.ndarray,
    texts: Sequence[str],
    cases: Sequence[Indexed],
    language: Language,
    history: History,
    known: KnownTable,
    wary: bool,
    random: np.random.Generator,
) -> _Part:
    reading = language.read([texts[at] for at in members])
    rows = describe_all(reading, language, history, known, headings=history.borrows)
    names = list(rows.features)
    features = dict(zip(names, as_columns(rows.features, names, len(rows.owners)), strict=True))

    # A phrase must match in number too, except a borrowed one, which is spelled as the editors mostly did.
    golds = [cases[at].gold for at in members]
    forms = np.array([at << 33 | gold.key << 1 | gold.plural for at, some in enumerate(golds) for gold in some])
    own = rows.owners.astype(np.int64) << 33 | rows.keys.astype(np.int64) << 1 | rows.plural
    borrowed = (features["count"] == 0) & (rows.wordings < 0)
    gold = np.where(borrowed, np.isin(own >> 1, forms >> 1), np.isin(own, forms))

    sure = (features["given"] > 0) | (features["rule"] > _LIKELY_ODDS)
    chance = np.select([sure, features["rule"] > _POSSIBLE_ODDS], [1, _POSSIBLE_KEPT], _UNLIKELY_KEPT)
    chance = np.minimum(chance * max(1, _AMPLE / len(cases)), 1)
    kept = gold | (random.random(len(gold)) < chance)
    owners, given = rows.owners[kept], np.array([len(some) for some in golds])
    sample = {name: values[kept] for name, values in features.items()}
    examples = Examples(sample, gold[kept], 1 / chance[kept], members[owners], given[owners])
    familiarity = history.familiarity(
        word_pairs(reading.words), language.background, language.constants.usual, wary=wary
    )
    return _Part(examples, rows.general, familiarity, reading.fit.evidence.systems)
