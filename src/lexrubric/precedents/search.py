"""From a query to its matches, each with its reasons."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexrubric.document import Document, Evidence, Match
from lexrubric.errors import InputError
from lexrubric.precedents.catalogue import Tag, reporting_damage
from lexrubric.precedents.copies import copies_of, is_later
from lexrubric.precedents.index import Index
from lexrubric.precedents.naming import keys_named
from lexrubric.precedents.narrowing import Narrowing
from lexrubric.precedents.passages import passage_pair
from lexrubric.precedents.plain_words import legal_terms
from lexrubric.precedents.query import WINDOW, make_query
from lexrubric.precedents.ranking import Channel, rank
from lexrubric.precedents.scores import STANDS_OUT, scores_of
from lexrubric.precedents.tags import plain_forms
from lexrubric.precedents.terms import COMMON_LANGUAGE, find_meanings, find_terms, is_translated, searched_text
from lexrubric.precedents.wording import gather

USUAL_LIMIT = 10


class Search:
    """One query, ranked against the index as it is now. Raises InputError if the query has no usable words."""

    def __init__(self, index: Index, document: Document) -> None:
        self.index, self.document = index, document
        self.snapshot = snapshot = index.snapshot()
        texts, lang, analyzer = [searched_text(document)], document.lang or COMMON_LANGUAGE, snapshot.analyzer
        query = make_query(analyzer, find_terms(analyzer, texts, lang))
        if not len(query.terms):
            raise InputError(
                "the query has no words to search for. Give a judgment, or a few sentences of facts.", code="empty"
            )
        self.foreign = (snapshot.languages != lang) & (snapshot.languages != "")
        with reporting_damage(index.folder):
            self.words, self.meanings = Channel(query, gather(snapshot, query.terms)), None
            if self.foreign.any() or (is_translated(lang) and lang in snapshot.languages):
                translated = make_query(analyzer, find_meanings(analyzer, texts, lang))
                self.meanings = Channel(translated, gather(snapshot, translated.terms, meanings=True))
            terms = "; ".join(legal_terms(texts[0], lang))
            in_legal_terms = self._channel(terms, lang) if terms else None
            self.restated = self._channel(f"{terms}. {texts[0]}", lang) if terms else None
            self.named = np.isin(snapshot.keys, keys_named(index, document.text or document.title))
            copies = copies_of(index, snapshot, document, len(query.terms), self.words.gathered.shared)
            self.ranking = rank(index, snapshot, self.words, self.meanings, in_legal_terms, self.foreign, copies)
        self.named &= ~copies
        self.scores = np.where(self.named, 1.0, scores_of(self.ranking, self.words, self.meanings, snapshot.words))

    def matches(
        self, limit: int | None, narrowing: Narrowing, catchphrases: Sequence[Tag], explain: bool
    ) -> list[Match]:
        """The best first. `catchphrases` are the query's own."""
        snapshot, document = self.snapshot, self.document
        best = self._best(limit, narrowing.allowed(self.index, snapshot))
        # A few sentences are all catchphrase, and too little for a model to choose from.
        is_short = len(self.words.query.uses) <= 2 * WINDOW
        (wording,) = plain_forms(snapshot.analyzer, [document.text if is_short else ""], document.lang)
        times_cited, matches = snapshot.times_cited(), []
        for key, (case, tags) in self.index.stored(list(best), with_text=explain).items():
            position = snapshot.positions[key]
            match = Match(
                case.id,
                round(best[key], 6),
                title=case.title,
                date=case.date,
                later=is_later(case.date, document.date),
                cited_by=int(times_cited[position]),
                court=case.court,
                citation=case.citation,
                lang=case.lang,
            )
            if explain:
                asked, answered = self.passages(position, case)
                match = replace(
                    match, shared=_shared(catchphrases, wording, tags), query_passage=asked, passage=answered
                )
            matches.append(match)
        return matches

    def passages(self, position: int, case: Document) -> tuple[Evidence | None, Evidence | None]:
        """That of the query, and that of the case at this position in the snapshot."""
        meanings = self.meanings if self.foreign[position] else None
        find = find_meanings if meanings else find_terms
        terms = find(self.snapshot.analyzer, [searched_text(case)], case.lang)

        def pair(channel: Channel, window: int) -> tuple[Evidence | None, Evidence | None]:
            window = min(window, len(channel.query.windows) - 1)
            return passage_pair(self.document, channel.query, window, channel.gathered.rarities**2, case, terms)

        asked, answered = pair(meanings or self.words, self.ranking.best_windows[position])
        if self.restated and not meanings:  # the case answers in a court's words
            answered = pair(self.restated, 0)[1] or answered
        return asked, answered

    def _channel(self, text: str, lang: str) -> Channel:
        query = make_query(self.snapshot.analyzer, find_terms(self.snapshot.analyzer, [text], lang))
        return Channel(query, gather(self.snapshot, query.terms))

    def _best(self, limit: int | None, allowed: np.ndarray) -> dict[int, float]:
        """Keys with their scores. A work has the score of its best version, and is shown in the query's language."""
        works = self.snapshot.works
        found = (
            allowed & (self.named | np.isfinite(self.ranking.merits)) & (self.scores >= (0 if limit else STANDS_OUT))
        )
        order = np.flatnonzero(found)
        order = order[np.lexsort((-self.ranking.merits[order], ~self.named[order]))]
        order = order[np.sort(np.unique(works[order], return_index=True)[1])][: limit or USUAL_LIMIT]
        native = {works[at]: at for at in np.flatnonzero(~self.foreign & np.isin(works, works[order]))}
        shown = [native.get(works[at], at) if self.foreign[at] else at for at in order]
        return dict(zip(self.snapshot.keys[shown].tolist(), self.scores[order].tolist(), strict=True))


def _shared(ours: Sequence[Tag], wording: str, theirs: Sequence[Tag]) -> tuple[str, ...]:
    labels = {tag.value: tag.label for tag in theirs}
    values = [tag.value for tag in ours if tag.value in labels] + [value for value in labels if value in wording]
    return tuple(labels[value] for value in dict.fromkeys(values))
