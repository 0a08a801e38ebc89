"""What the look of text means in every format: raised numbers, letter-spaced words, and fonts of symbols."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

# A reader puts these around raised text. Unicode sets them aside for a program's own use, so no document has them.
RAISED, LOWERED = "\ufdd0", "\ufdd1"
_RAISED_TEXT = re.compile(f"{RAISED}([^{RAISED}{LOWERED}]*+){LOWERED}")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONE_LETTERS = re.compile(r" \w {1,2}\w\b")  # quick to look for, and in every letter-spaced word
_SPACED_RUN = re.compile(r"(?<![\w'’./-])\w(?: {1,6}\w){2,}(?![\w/(]|\.\w)")
_SPACED_LETTERS = 4  # fewer in a row may be words of one letter, as in Czech "a v o"
_LAST_LETTER = "\u1fff"  # in the scripts beyond, such as Chinese, one character may be a word
_SHORTEST_PART, _LONG_WORD, _LONGEST_RUN = 3, 11, 200  # characters
_SYMBOL_FONTS = {
    "symbol": dict(zip("abgdezhqiklmnxoprstufcywDSW", "αβγδεζηθικλμνξοπρστυφχψωΔΣΩ", strict=True))
    | dict(zip("-\xa3\xb3\xb4\xb7\xb9\xbe\xa2\xa0\xbc", "–≤≥×•≠—′€…", strict=True)),
    "wp typographicsymbols": dict(zip("&',=>@ABCY", "¶§£’‘”“–—…", strict=True)),  # left by WordPerfect
}
_PICTURE_FONTS = ("wingdings", "webdings")
_SYMBOL_AREA = 0xF000  # Word adds this to the code of a symbol


def raised(text: str) -> str:
    return f"{RAISED}{text}{LOWERED}"


def tidy_lines(text: str) -> str:
    """The text of a word processor's file, with single spaces and no empty lines."""
    lines = closed_up(with_superscripts(text.replace("\xad", "").replace("\xa0", " "))).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def with_superscripts(text: str) -> str:
    """Raised numbers are kept apart from their neighbours: section 12¹ is not section 121. "1st" and "(1)" stay."""
    if RAISED not in text and LOWERED not in text:
        return text
    text = _RAISED_TEXT.sub(_set_apart, text.replace(LOWERED + RAISED, ""))
    return text.replace(RAISED, "").replace(LOWERED, "")


def _set_apart(match: re.Match[str]) -> str:
    mark, text = match[1], match.string
    before, after = text[max(0, match.start() - 2) : match.start()], text[match.end() : match.end() + 1]
    if mark[:1].isdecimal() and (before[-1:].isalnum() or re.fullmatch(r"\d[.,]", before)):
        mark = mark.translate(_SUPERSCRIPTS)
    return f"{mark} " if after.isalnum() and mark.removesuffix("a")[-1:].isdigit() else mark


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


def is_symbol_font(font: str) -> bool:
    return font.lower() in _SYMBOL_FONTS or font.lower().startswith(_PICTURE_FONTS)


def symbol(font: str, code: int) -> str:
    """The character that a font of symbols draws for a code. Pictures, such as bullets and boxes, give a space."""
    character = chr(code - _SYMBOL_AREA if _SYMBOL_AREA <= code <= _SYMBOL_AREA + 0xFF else code)
    if character == "\x1e":  # Word's code for a hyphen that does not break
        return "-"
    if font.lower().startswith(_PICTURE_FONTS) or not character.isprintable():
        return " "
    return _SYMBOL_FONTS.get(font.lower(), {}).get(character, character)
