"""Spaces of special kinds, and words that were typed with spaces between their letters."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

_LONE_LETTERS = re.compile(r" \w {1,2}\w(?: {1,6}\w\b|[ :.]*+(?![^\n]))")  # quick to find, and in every spaced word
_SPACED_RUN = re.compile(r"(?<![\w'’./-])\w(?: {1,6}\w){2,}(?![\w/(]|\.\w)")
_SPACED_LETTERS = 4  # fewer in a row may be words of one letter, as in Czech "a v o"
_LAST_LETTER = "\u1fff"  # in the scripts beyond, such as Chinese, one character may be a word
_SHORTEST_PART, _LONG_WORD, _LONGEST_RUN = 3, 11, 200  # characters
_SPECIAL_SPACES = dict.fromkeys("\xa0\u2002\u2003\u2009\u200a\u202f", " ") | dict.fromkeys("\xad\u200b\u2060\ufeff", "")


def with_plain_spaces(text: str) -> str:
    """Soft hyphens and spaces of no width go, since they would part a word that looks whole."""
    for special, plain in _SPECIAL_SPACES.items():
        if special in text:
            text = text.replace(special, plain)
    return text


def closed_up(text: str) -> str:
    """Joins "J U D G M E N T". Call it before spaces are collapsed, since wider gaps part the words."""
    pieces, done = [], 0
    join = partial(_joined, cache(lambda: set(re.findall(r"\w\w+", text.lower()))))
    while found := _LONE_LETTERS.search(text, done):
        start, end = text.rfind("\n", done, found.start()) + 1 or done, text.find("\n", found.end())
        end = len(text) if end < 0 else end
        pieces += [text[done:start], _SPACED_RUN.sub(join, text[start:end])]
        done = end
    return "".join([*pieces, text[done:]]) if pieces else text


def _joined(vocabulary: Callable[[], set[str]], match: re.Match[str]) -> str:
    run = match[0]
    letters = [character for character in run if character.isalpha()]
    is_heading = len(letters) > 2 and run.isupper() and len(match.string.strip(" :.")) == len(run)
    if (len(letters) < _SPACED_LETTERS and not is_heading) or len(set(letters)) < 3 or max(letters) > _LAST_LETTER:
        return run
    if not (is_heading or len(run) < _LONGEST_RUN) or not re.search("(?i)[aeiouy]|[^\0-\x7f]", run):
        return run
    if all(ord(after) - ord(before) == 1 for before, after in pairwise(letters[:8])):  # columns, or an index
        return run
    words = re.split(f"{min(re.findall(' +', run))} +", run)
    if len(words) > 1:
        return " ".join(word.replace(" ", "") for word in words)
    # The gaps are all alike, but a number, a capital or the words elsewhere in the text may show where a word starts.
    words = re.findall(r"\d+|\D+", re.sub(r"(?<=[a-zß-ÿ]) +(?=[A-ZÀ-Þ])", "\n", run).replace(" ", ""))
    words = [part for word in words for part in word.split()]
    if any(len(word) < _SHORTEST_PART for word in words if word.isalpha()):  # such as "Annex I o I A"
        return run
    return " ".join(_parted(word, vocabulary()) if _LONG_WORD <= len(word) < _LONGEST_RUN else word for word in words)


def _parted(letters: str, vocabulary: set[str]) -> str:
    """The letters as the fewest known words, or else as one."""
    best: dict[int, list[str]] = {0: []}
    for end in range(2, len(letters) + 1):
        ways = [[*best[at], letters[at:end]] for at in best if letters[at:end].lower() in vocabulary]
        if ways:
            best[end] = min(ways, key=len)
    return " ".join(best.get(len(letters), [letters]))
