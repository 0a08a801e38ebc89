"""Ranking texts of one language: as its court would, as any court might, or between the two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.spans import word_pairs
from lexrubric.phrases.language import Language, Reading
from lexrubric.phrases.proposals import Proposals
from lexrubric.phrases.ranking.candidates import Described, describe_all
from lexrubric.phrases.ranking.court import Court
from lexrubric.phrases.ranking.emphasis import OUT, central_statutes, emphasised
from lexrubric.phrases.ranking.general import General, judged_in_general
from lexrubric.phrases.ranking.proposing import in_house_style, propose


@dataclass(frozen=True)
class Ranker:
    language: Language
    courts: Sequence[Court]
    general: General

    @property
    def background(self) -> Background:
        return self.language.background

    def rank(self, texts: Sequence[str], depth: int, *, to_print: bool) -> Iterator[tuple[list[int], Proposals]]:
        """The texts that one court claims are ranked together."""
        reading = self.language.read(texts, to_print=to_print)
        nearest, trust = self.claims(reading)
        for number in set(nearest.tolist()):
            members = np.flatnonzero(nearest == number)
            court, own = self.courts[number] if number >= 0 else None, self.language.take(reading, members)
            yield members.tolist(), self._rank(own, court, trust[members], depth, to_print)

    def claims(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        """For each text, the court that it is most like or -1, and how much that court's ranker counts."""
        if not self.courts:
            return np.full(len(reading.texts), -1), np.zeros(len(reading.texts))
        pairs = word_pairs(reading.words)
        claims = np.array([court.claim(pairs, reading.fit.evidence.systems) for court in self.courts])
        trust = claims.max(axis=0).clip(0, 1)
        return np.where((trust == 0) & self.language.constants.strangers_apart, -1, claims.argmax(axis=0)), trust

    def _rank(self, reading: Reading, court: Court | None, trust: np.ndarray, depth: int, to_print: bool) -> Proposals:
        language = self.language
        history, known = (court.history, court.known) if court else (None, language.known)
        rows = describe_all(reading, language, history, known)
        weights = trust.astype(np.float32)[rows.owners]
        odds, statutes = self._odds(rows, court, weights), np.empty(0, np.int64)
        if to_print and language.constants.emphasises:
            statutes = central_statutes(rows)
            odds = emphasised(
                odds, rows, weights, statutes, language.grammar.traits, shipped=bool(court and court.wary)
            )
        best = _best(odds, len(trust), rows.owners, depth)
        scores = (1 / (1 + np.exp(-odds[best].astype(np.float64)))).round(4)
        proposals = propose(reading, language, history, rows, best, scores, weights[best] > 0.5, statutes)
        return proposals if to_print else in_house_style(proposals, reading, language)

    def _odds(self, rows: Described, court: Court | None, weights: np.ndarray) -> np.ndarray:
        odds, general = np.zeros(len(weights), np.float32), np.full(len(weights), OUT, np.float32)
        judged = np.flatnonzero(judged_in_general(rows.features) & (weights < 1))
        if len(judged):
            general[judged] = self.general.predict(rows.features, judged)
        if court and weights.any():
            odds = court.forest.predict(rows.features, len(weights))
            if court.ordering:
                best = np.sort(_best(odds, rows.owners.max() + 1, rows.owners, self.language.constants.reordered))
                odds[best] = (odds[best] + court.ordering.predict_rows(rows.features, best)) / 2
            odds *= weights
        odds += (1 - weights) * general
        if court and not court.history.borrows:  # its editors only quote, so headings count as far as a text is foreign
            unquoted = slice(len(rows.listed.rows), None)
            odds[unquoted] = general[unquoted] + np.log(1 - weights[unquoted] + np.exp(np.float32(OUT)))
        return odds


def _best(odds: np.ndarray, count: int, owners: np.ndarray, depth: int) -> np.ndarray:
    """The best rows of each text in turn."""
    best = []
    for rows in np.split(np.argsort(owners, kind="stable"), np.cumsum(np.bincount(owners, minlength=count))[:-1]):
        values = odds[rows]
        floor = np.partition(values, -depth)[-depth] if len(rows) > depth else OUT
        rows = rows[values >= max(floor, OUT / 2)]
        best.append(rows[np.argsort(-odds[rows], kind="stable")[:depth]])
    return np.concatenate(best)
