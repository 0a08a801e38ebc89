"""How words become hashes. Each model and index records its analyzer, and reads every later text with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Any

import numpy as np

from lexrubric.errors import ModelError
from lexrubric.text.endings import Endings, compile_endings
from lexrubric.text.folding import folded
from lexrubric.text.languages import KNOWN_LANGUAGES, facts_of
from lexrubric.text.table import index_keys, positions
from lexrubric.text.tokens import Tokens, scan

Languages = str | None | Sequence[str | None]
"""The language of all the texts, or one for each. None stands for a language that is not known."""


@dataclass(frozen=True)
class WordRules:
    """What an analyzer does with the words of one language. Words are folded, and spaces separate them."""

    function_words: str = ""
    endings: tuple[tuple[int, str], ...] = ()  # see `compile_endings`
    invariable: str = ""  # words whose end only looks like an ending
    keeps_function_words: bool = True  # so that "wills" does not become "will"

    @cached_property
    def compiled_endings(self) -> Endings:
        kept = f"{self.invariable} {self.function_words if self.keeps_function_words else ''}"
        as_written = scan([kept], [(1, compile_endings((), np.empty(0, np.uint32)))], True)
        return compile_endings(self.endings, _distinct(as_written.words))

    @cached_property
    def function_word_hashes(self) -> np.ndarray:
        return _distinct(scan([self.function_words], [(1, self.compiled_endings)], True).words)

    @cached_property
    def function_word_table(self) -> np.ndarray:
        return index_keys(self.function_word_hashes, slots_per_key=16)


@dataclass(frozen=True)
class Analyzer:
    """The settings that decide a word's hash.

    They hold the rules themselves, so a better language file leaves stored models and indexes as they were.
    """

    full_folding: bool  # ligatures and ß are spelled out
    languages: tuple[tuple[str, WordRules], ...]
    other_languages: WordRules

    @staticmethod
    @cache
    def current() -> "Analyzer":
        """The analyzer for a new model or index."""
        return Analyzer(True, tuple((lang, _rules_in_file(lang)) for lang in KNOWN_LANGUAGES), WordRules())

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any] | None) -> "Analyzer":
        """The analyzer that `to_settings` described. The first release stored none, so None gives VERSION_1."""
        if settings is None:
            return VERSION_1
        try:
            languages = tuple((lang, _stored_rules(rules)) for lang, rules in settings["languages"].items())
            others = _stored_rules(settings["other_languages"])
            return cls(**{**settings, "languages": languages, "other_languages": others})
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ModelError(
                "The settings for reading words are damaged, or come from a newer lexrubric. "
                "Upgrade lexrubric, or make the model or index again.",
                code="newer-format",
            ) from error

    def to_settings(self) -> dict[str, Any]:
        """For a manifest: plain values that JSON keeps."""
        return {
            "full_folding": self.full_folding,
            "languages": {lang: _settings(rules) for lang, rules in self.languages},
            "other_languages": _settings(self.other_languages),
        }

    def tokenize(self, texts: Sequence[str], lang: Languages) -> Tokens:
        """Tokenise many texts in one call: a batch costs far less than a call for each."""
        runs = ((size, rules.compiled_endings) for size, rules in self._runs(lang, len(texts)))
        return scan(texts, runs, self.full_folding)

    def function_words(self, lang: str | None) -> np.ndarray:
        """The distinct hashes of a language's function words, sorted."""
        return self.rules(lang).function_word_hashes

    def is_function_word(self, tokens: Tokens, lang: Languages) -> np.ndarray:
        """One answer for each token. `lang` is as it was for `tokenize`."""
        answers, first = np.empty(len(tokens.words), bool), 0
        for size, rules in self._runs(lang, len(tokens.bounds) - 1):
            run = slice(tokens.bounds[first], tokens.bounds[first + size])
            answers[run] = positions(rules.function_word_table, tokens.words[run]) >= 0
            first += size
        return answers

    def rules(self, lang: str | None) -> WordRules:
        return self._rules_by_language.get(lang, self.other_languages)

    @cached_property
    def _rules_by_language(self) -> dict[str | None, WordRules]:
        return dict(self.languages)

    def _runs(self, lang: Languages, texts: int) -> Iterator[tuple[int, WordRules]]:
        """Each run of texts in one language: its length and its rules."""
        if lang is None or isinstance(lang, str):
            yield texts, self.rules(lang)
            return
        if len(lang) != texts:
            raise ValueError(f"{len(lang)} languages for {texts} texts")
        for code, run in groupby(lang):
            yield len(list(run)), self.rules(code)


def _rules_in_file(lang: str) -> WordRules:
    facts = facts_of(lang)
    return WordRules(
        function_words=_word_list(" ".join(facts.function_words)),
        endings=tuple((shortest_stem, _word_list(listed)) for shortest_stem, listed in facts.endings),
        invariable=_word_list(facts.invariable),
    )


def _word_list(words: str) -> str:
    return " ".join(dict.fromkeys(folded(words).split()))


def _settings(rules: WordRules) -> dict[str, Any]:
    return asdict(rules) | {"endings": [list(pair) for pair in rules.endings]}


def _stored_rules(settings: Mapping[str, Any]) -> WordRules:
    endings = tuple((int(shortest_stem), str(listed)) for shortest_stem, listed in settings["endings"])
    return WordRules(**{**settings, "endings": endings})


VERSION_1 = Analyzer(
    full_folding=False,
    languages=(),
    other_languages=WordRules(
        function_words="the of to in and a an that is was be by it for as on or with which not this are were have has "
        "had been from at its his he such any but there their they so would said no all if shall may under "
        "de la le les du des et que qui une der das und den dem von zu ein eine het een van en el los las del di il "
        "che",
        endings=((3, "s"), (2, "ies>y"), (1, "xes>x"), (0, "sses>ss ches>ch shes>sh ss>ss us>us is>is")),
        keeps_function_words=False,
    ),
)
"""The first release read every language with English plural endings and one list of function words."""


def _distinct(hashes: np.ndarray) -> np.ndarray:
    """Without counts, `np.unique` imports `numpy.ma`, which every start would wait for."""
    return np.unique(hashes, return_counts=True)[0]
