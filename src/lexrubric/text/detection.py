"""Deciding on a language from the costs that `language_scores` gives."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexrubric.text.language_scores import COST_PER_NAT, language_costs, plain_words, table_languages
from lexrubric.text.languages import KNOWN_LANGUAGES

# Characters taken from each of three places, since a cover page or an annex may be in another language.
# The longer sample is read only when the shorter leaves doubt.
_SHORT_SAMPLE, _LONG_SAMPLE = 150, 1000
_PLACES = (0, 1 / 4, 1 / 2)

# In nats. Sequences overlap, so these overstate the odds: they were chosen on titles of laws.
_UNEXPECTED = 10  # the handicap of a language that is neither expected nor one of ours
_LEAST_LEAD = 3  # over the next language, for any answer
_SHORTNESS = 60  # divided by the text's length, it adds to that: a word or two may belong to many languages
_CLEAR_LEAD = 60  # for the short sample to settle it

_PASSAGE = re.compile(r".{1,200}(?:\s|$)|.{200}", re.DOTALL)
_MOST_READ_FOR_SHARES = 20_000  # characters
_OTHER_CODES = {"nb": "no", "iw": "he", "in": "id", "mo": "ro"}
# The first of each pair counts as the second, when only the second is expected: the detector mixes them up.
_NEAR_TWINS = {"bs": "hr", "sr": "hr", "nn": "no"}
_NEVER = 1 << 30


class _Choices(NamedTuple):
    answers: list[str]  # for each cost
    handicaps: np.ndarray


def detectable_language(code: str | None) -> str | None:
    """The detector's own code for a language, or None for one that it does not know."""
    code = _OTHER_CODES.get(code or "", code)
    return code if code in table_languages() else None


def likeliest_language(text: str, expected: tuple[str, ...]) -> str | None:
    choices = _choices(expected)
    lang, lead = _best(_sample(text, _SHORT_SAMPLE), choices)
    if lead < _CLEAR_LEAD and len(text) > len(_PLACES) * _SHORT_SAMPLE:
        lang, lead = _best(_sample(text, _LONG_SAMPLE), choices)
    return lang if lead > _LEAST_LEAD + _SHORTNESS / (1 + len(text)) else None


def shares_of(text: str, languages: tuple[str, ...]) -> dict[str, float]:
    """The share of the text's letters that lie in passages of each language."""
    letters: Counter[str | None] = Counter()
    for passage in _PASSAGE.findall(text[:_MOST_READ_FOR_SHARES]):
        lang, lead = _best(passage, _choices(languages))
        letters[lang if lead else None] += sum(map(str.isalpha, passage))
    return {lang: letters[lang] / max(1, letters.total()) for lang in languages}


def _sample(text: str, size: int) -> str:
    if len(text) <= len(_PLACES) * size:
        return text
    return " ".join([text[(start := int(place * len(text))) : start + size] for place in _PLACES])


def _best(text: str, choices: _Choices) -> tuple[str, float]:
    """The likeliest language, and its lead over the next in nats."""
    costs = language_costs(plain_words(text))
    costs += choices.handicaps
    best = runner_up = costs.argmin()
    lowest = costs.item(best)
    while choices.answers[runner_up] == choices.answers[best]:
        costs[runner_up] = _NEVER
        runner_up = costs.argmin()
    return choices.answers[best], (costs.item(runner_up) - lowest) / COST_PER_NAT


@lru_cache(maxsize=64)
def _choices(expected: tuple[str, ...]) -> _Choices:
    as_expected = {detectable_language(lang): lang for lang in expected}
    twins = {lang: twin for lang, twin in _NEAR_TWINS.items() if twin in as_expected and lang not in as_expected}
    languages = table_languages()
    answers = [as_expected.get(twins.get(lang, lang), lang) for lang in languages]
    answers[languages.index("sr")] = as_expected.get("sr", "sr")  # the first is Cyrillic, and no twin of Croatian
    handicaps = [0 if lang in as_expected or lang in KNOWN_LANGUAGES else _UNEXPECTED for lang in languages]
    return _Choices(answers, np.array(handicaps, np.int32) * COST_PER_NAT)
