"""The default engine: shortlist a text's phrases, and rank them as its court would, or as any court might."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexrubric.models import SHIPPED, StoredModel, load, under
from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.spans import word_pairs
from lexrubric.phrases.candidates.words import Words
from lexrubric.phrases.editing.spelling import spell
from lexrubric.phrases.proposals import Proposal
from lexrubric.phrases.ranking.court import Court
from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.general import General, as_columns
from lexrubric.phrases.ranking.history import History
from lexrubric.phrases.ranking.history_features import consult_history
from lexrubric.phrases.ranking.text_features import Features, Shortlist, describe, shortlist

FEATURE_VERSION = 1
_ENDORSED = 0.2  # the share of its appearances in which editors must have chosen a phrase
_OUT = -30.0  # the log-odds of a phrase that one of the two rankers cannot judge


class Engine:
    def __init__(self, stored: StoredModel) -> None:
        manifest, arrays = stored.manifest, stored.arrays
        stored.require_features(FEATURE_VERSION)
        self.stored = stored
        self.background = Background(arrays)
        general = manifest["general"]
        self.general = General(Forest.stored("general", general["features"], arrays), general["offset"])
        self.courts = []
        for number, court in enumerate(manifest["courts"]):
            own = under(f"court{number}", arrays)
            forest = Forest.stored("ranker", court["features"], own)
            self.courts.append(Court(History(own), forest, court["familiarity"], court["wary"]))

    def rank(self, texts: Sequence[str], depth: int) -> list[list[Proposal]]:
        words = self.background.grammar.read(texts)
        pairs = word_pairs(words)
        claims = np.array([court.claim(pairs, self.background) for court in self.courts])
        nearest, trusted = claims.argmax(axis=0), claims.max(axis=0).clip(0, 1)
        ranked: dict[int, list[Proposal]] = {}
        for number, court in enumerate(self.courts):
            if members := np.flatnonzero(nearest == number).tolist():
                some = [texts[member] for member in members]
                read = words if len(some) == len(texts) else self.background.grammar.read(some)
                ranked |= zip(members, self._rank(some, read, court, trusted[members], depth), strict=True)
        return [ranked[number] for number in range(len(texts))]

    def _rank(
        self, texts: Sequence[str], words: Words, court: Court, trusted: np.ndarray, depth: int
    ) -> list[list[Proposal]]:
        history = court.history
        listed = shortlist(words, self.background, history)
        features = describe(listed, self.background)
        past = consult_history(listed, features, history)
        owners, quoted = np.append(listed.texts, past.borrowers), len(listed.texts)

        weights = trusted.astype(np.float32)[owners]
        odds = np.zeros(len(owners), np.float32)
        if trusted.any():
            columns = as_columns(features | past.features, court.forest.features, len(owners))
            odds += weights * court.forest.predict(columns)
        odds += (1 - weights) * self._general_odds(features, weights)
        best = _best(odds, len(texts), owners, quoted, depth)
        scores = (1 / (1 + np.exp(-odds[best].astype(np.float64)))).round(4)

        own = best < quoted
        chosen = {name: values[best[own]] for name, values in (features | past.features).items()}
        proposals = _proposals(texts, listed, best[own], chosen, scores[own], weights[best[own]] > 0.5)
        ranked: list[list[Proposal]] = [[] for _ in texts]
        for row, owner, score in zip(best.tolist(), owners[best].tolist(), scores.tolist(), strict=True):
            if row < quoted:
                ranked[owner].append(next(proposals))
            else:
                phrase = history.spellings[past.borrowed[row - quoted]]
                ranked[owner].append(Proposal(phrase, score, (), phrase, endorsed=True))
        return ranked

    def _general_odds(self, features: Features, weights: np.ndarray) -> np.ndarray:
        """Only for the rows on which the court's ranker does not decide alone."""
        odds = np.full(len(weights), _OUT, np.float32)
        rows = np.flatnonzero(features["regular"] & (weights[: len(features["regular"])] < 1))
        if len(rows):
            odds[rows] = self.general.predict({name: values.take(rows) for name, values in features.items()})
        return odds


def shipped_background(lang: str) -> Background:
    """What the model that ships knows of a language's words, for other engines' lists to be edited with."""
    return Background(load(SHIPPED / "catchphrases").arrays)


def restore(stored: StoredModel) -> Engine:
    return Engine(stored)


def _proposals(
    texts: Sequence[str], listed: Shortlist, rows: np.ndarray, features: Features, scores: np.ndarray, home: np.ndarray
) -> Iterator[Proposal]:
    """`features` and the rest are those of `rows`. A text is at `home` if it is taken for a training court's own."""
    favoured = features["chosen_rate"] >= _ENDORSED
    in_style = (scores >= 0.3) & ((features["given"] > 0) | (features["numbers"] > 0))
    endorsed = home & (favoured | in_style)
    # "Goods" and "proceedings" mean something else in the singular, whatever an index makes of them.
    singular = endorsed & (features["given_in_form"] > 0) & (features["last_plural"] < 0.6)
    half_a_title = (features["before_of_share"] == 1) & (features["lower_case_share"] + features["numbers"] == 0)
    complete = favoured | ((features["closed"] > 0) & ~half_a_title)
    spelled = spell(texts, listed, rows, features["first_lower_case"] > 0.3)
    details = zip(spelled, scores.tolist(), singular.tolist(), endorsed.tolist(), complete.tolist(), strict=True)
    for (phrase, written, places), score, as_indexed, is_endorsed, is_complete in details:
        yield Proposal(phrase, score, places, phrase if as_indexed else written, is_endorsed, is_complete)


def _best(odds: np.ndarray, count: int, owners: np.ndarray, quoted: int, depth: int) -> np.ndarray:
    """The best rows of each text in turn. `owners` ascends over the quoted rows, and again over the borrowed."""
    order = np.argsort(owners, kind="stable") if quoted < len(owners) else np.arange(quoted)
    best = []
    for rows in np.split(order, np.cumsum(np.bincount(owners, minlength=count))[:-1]):
        values = odds[rows]
        floor = np.partition(values, -depth)[-depth] if len(rows) > depth else _OUT
        rows = rows[values >= max(floor, _OUT / 2)]
        best.append(rows[np.argsort(-odds[rows], kind="stable")[:depth]])
    return np.concatenate(best)
