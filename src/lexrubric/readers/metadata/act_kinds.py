"""Finding the words that name a kind of legal document, in any language that has a file."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from lexrubric.text.folding import folded
from lexrubric.text.languages import KNOWN_LANGUAGES, facts_of, in_any_language, spelled_in_any_language

# The first three letters are those of CELEX numbers.
REGULATION, DIRECTIVE, DECISION, JUDGMENT, OTHER = "RLDJX"
_LETTERS = {"regulation": REGULATION, "directive": DIRECTIVE, "decision": DECISION, "judgment": JUDGMENT}

SHORT_TITLE = re.compile(r"(?i)[a-z)] (?:act|regulations|order|rules|bill|measure|ordinance) ?,? (?:1[6-9]|20)\d\d$")

_WORD = re.compile(r"[^\W\d_]+")
_MOST_WORDS_BEFORE_OWN_KIND = 2  # where the last of them is a word such as "of"
_NAME_REACH = 200  # characters of a title in which its own name, number and date may stand
_SHORTEST_FIRST_PART = 3  # letters of a compound, before the kind
_INFLECTIONS = ("", "s", "es", "en")  # as in "zur Änderung des Bienengesetzes"


def kinds_in(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each word of `line` that names a kind of document, with the kind."""
    for match in _WORD.finditer(line):
        if kind := _kind_of(match[0]):
            yield kind, match


def is_only_a_kind(title: str) -> bool:
    """As "Verordnung" is. A compound such as "Jagdgesetz" names its subject too."""
    return folded(title).strip(" .:") in _kinds()[0]


def own_part(title: str) -> str:
    """A title up to where it names another act: the dates and numbers after that are not its own."""
    last = None
    for word in _WORD.finditer(title, 0, _NAME_REACH):
        if _kind_of(word[0]) or (last and _is_inflected_kind(word[0])):
            if last and word.start() - last.end() > 1:  # "Decreto Legge" is one name
                return title[: word.start()]
            last = word
    return title[:_NAME_REACH]


def names_subject(words: list[str]) -> bool:
    """Whether the words of a title, in lower case, reach its subject. Accents count: "dėl" is not "del"."""
    kind_at = next((at for at, word in enumerate(words) if any(kinds_in(word))), 0)
    if kind_at > _MOST_WORDS_BEFORE_OWN_KIND and folded(words[kind_at - 1]) in in_any_language("function_words"):
        return True  # a title that is all subject: "Attuazione dell'articolo 3 del decreto 4 marzo 2031"
    return any(
        word in spelled_in_any_language("subject_openers")
        and not (word == "implementing" and at < kind_at)  # an "Implementing Regulation" is a kind
        and words[at - 1 : at + 1] != ["n", "o"]  # "n.o 12"
        for at, word in enumerate(words)
    )


@lru_cache(maxsize=8192)
def _kind_of(word: str) -> str | None:
    word, (kinds, compound_ends) = folded(word), _kinds()
    if word not in kinds and word[_SHORTEST_FIRST_PART:].endswith(compound_ends):
        word = next(end for end in compound_ends if word.endswith(end))
    return kinds.get(word)


@lru_cache(maxsize=8192)
def _is_inflected_kind(word: str) -> bool:
    return any(word.lower().endswith(ending) and _kind_of(word[: len(word) - len(ending)]) for ending in _INFLECTIONS)


@cache
def _kinds() -> tuple[dict[str, str], tuple[str, ...]]:
    """The kind of each word, and the words that may end a compound, longest first."""
    listed = [
        (folded(word), _LETTERS.get(kind, OTHER))
        for lang in KNOWN_LANGUAGES
        for kind, words in facts_of(lang).kinds.items()
        for word in words
    ]
    compound_ends = sorted({word[1:] for word, _ in listed if word.startswith("-")}, key=len, reverse=True)
    return {word.lstrip("-"): kind for word, kind in listed}, tuple(compound_ends)
