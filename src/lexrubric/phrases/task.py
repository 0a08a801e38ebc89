"""The catchphrases of documents, from any engine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexrubric.batch.run import Task, in_languages
from lexrubric.document import Catchphrase, Document, Evidence, Result
from lexrubric.phrases.candidates.printed_summary import without_printed_summary
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.editing.selection import edit
from lexrubric.phrases.options import USUAL_LENGTH, CatchphraseOptions
from lexrubric.phrases.proposals import MOST_PLACES, PhraseRanker, Proposal

FEWEST_WORDS = 30


def listing_task(model: PhraseRanker, options: CatchphraseOptions) -> Task:
    lister = _Lister(model, options.length, options.raw, tuple(options.stop_phrases))
    return in_languages(lister, model.stored.manifest["languages"], options.lang)


@dataclass(frozen=True)
class _Lister:
    """A `batch.run.Task`, for documents that have their language."""

    ranker: PhraseRanker
    limit: int
    raw: bool = False
    stop_phrases: tuple[str, ...] = ()

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        model, found = self.ranker.stored.name, self._find(documents)
        return [Result(one, model, catchphrases=phrases) for one, phrases in zip(documents, found, strict=True)]

    def _find(self, documents: Sequence[Document]) -> list[tuple[Catchphrase, ...]]:
        texts, languages = [document.text for document in documents], [document.lang or "" for document in documents]
        bodies = [body if _long_enough(body) else "" for body in map(without_printed_summary, texts)]
        length = max(self.limit, USUAL_LENGTH)  # so that a shorter list is the start of the usual one
        depth = self.limit if self.raw else 30 + 5 * length
        rankings = self.ranker.rank(bodies, 4 * depth + 100 if self.stop_phrases else depth)
        if self.stop_phrases:
            grammar = self.ranker.background.grammar
            stops = [words for words in _as_words(self.stop_phrases, grammar) if words.strip()]
            rankings = [_without(ranking, stops, grammar) for ranking in rankings]
        if not self.raw:
            rankings = edit(rankings, languages, self.ranker.background, length)
        return [
            tuple(self._catchphrase(text, proposal) for proposal in ranking[: self.limit])
            for text, ranking in zip(texts, rankings, strict=True)
        ]

    def _catchphrase(self, text: str, proposal: Proposal) -> Catchphrase:
        places = proposal.places[: 2 * MOST_PLACES]
        spans = zip(places[::2], places[1::2], strict=True)
        evidence = tuple([Evidence("text", start, end, text[start:end]) for start, end in spans])
        return Catchphrase(proposal.phrase if self.raw else proposal.wording, proposal.score, evidence, bool(places))


def _long_enough(text: str) -> bool:
    return len(text.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS


def _without(ranking: Sequence[Proposal], stops: Sequence[str], grammar: Grammar) -> list[Proposal]:
    """Drop each phrase that is a stop phrase or holds one, whatever its case, number and spacing."""
    spelled = _as_words((proposal.phrase for proposal in ranking), grammar)
    return [proposal for proposal, words in zip(ranking, spelled, strict=True) if not any(s in words for s in stops)]


def _as_words(phrases: Iterable[str], grammar: Grammar) -> list[str]:
    """Each phrase as its words' hashes between spaces, so that `in` finds whole words only."""
    tokens = grammar.tokenize(list(phrases))
    words, bounds = list(map(str, tokens.words.tolist())), tokens.bounds.tolist()
    return [f" {' '.join(words[start:end])} " for start, end in pairwise(bounds)]
