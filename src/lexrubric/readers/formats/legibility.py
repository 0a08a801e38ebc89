"""Telling text from the gibberish that a PDF gives when its fonts do not say which letters they draw."""

import re

_PUNCTUATION = "\"'()[].,;:!?«»„“”‘’‚-–—/*•·…§°%€£_\ufffe"
_VOWELS = re.compile("(?i)[aeiouy]|[^\0-\xff]")  # scripts beyond Latin-1 get the benefit of the doubt
_UNPRINTABLE = re.compile("[\0-\x01\x03-\x08\x0b\x0e-\x1f\x80-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd]")
_JOINERS = re.compile("[-–—/'’.,;:()\\[\\]\ufffe\xad\\d_@=+]+")
# Quick to look for: a character that is none, or a run of letters that no language has.
_SUSPECT = re.compile(
    "[\0\x01\x03-\x08\x0b\x0e-\x1f\x80-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd\\\\#$&^{|}~¡-¦¨-¬®¯¶¼-¾×÷]"
    "|[À-ÿ]{4}|[B-DF-HJ-NP-TV-XZ]{5}"
)
_PLAIN_WORD = re.compile(r" (?:[b-df-hj-np-tv-z]{0,3}[aeiouy][a-zß-ÿ]*|[α-ωά-ώа-я]{2,})(?=[ ,.])")
_CODE = re.compile(r"\d\d")  # such as a reference, or a number with its unit
_LONGEST_CODE = 25
_LONGEST_WORD = 32
_PLAIN_WORDS = 8
_FEWEST_CHARACTERS = 12  # less than this says nothing either way
_GIBBERISH_SHARE = 0.6
_SAMPLE_WORDS = 40
_SAMPLE_CHARACTERS = 200  # from the middle of a page; if those read well, the page as a whole does


def is_gibberish(text: str) -> bool:
    """Whether most of the text, numbers aside, is not made of anything like words."""
    middle = len(text) // 2
    if (
        middle > _SAMPLE_CHARACTERS
        and len(_PLAIN_WORD.findall(text, middle, middle + _SAMPLE_CHARACTERS)) > _PLAIN_WORDS
    ):
        return False
    tokens = text.split()
    good = bad = 0
    for token in tokens[:: len(tokens) // _SAMPLE_WORDS + 1]:
        if _CODE.search(token) and not _UNPRINTABLE.search(token) and len(token) < _LONGEST_CODE:
            continue
        for word in _JOINERS.split(token):
            if len(word := word.strip(_PUNCTUATION)) > 2 or _UNPRINTABLE.search(word):
                if _is_word(word):
                    good += len(word)
                else:
                    bad += len(word)
    return good + bad >= _FEWEST_CHARACTERS and bad > _GIBBERISH_SHARE * (good + bad)


def garbled_lines(lines: list[str]) -> set[int]:
    """Which lines are gibberish, on a page where only some fonts are at fault. Formulas and codes are not."""
    return {
        at
        for at, line in enumerate(lines)
        if _SUSPECT.search(line) and not re.search("://|www\\.| = ", line) and is_gibberish(line) and _is_soup(line)
    }


def _is_soup(line: str) -> bool:
    """One line is little to go on, so it must also have what abbreviations and tables never have."""
    return (
        len(_UNPRINTABLE.findall(line)) > 1
        or bool(re.search(r"[À-ÿ]{5}|[A-Z\\\[\]]{25}|[!-+]{6}", line))
        or ("\\" in line and len(line) > _LONGEST_WORD)
    )


def _is_word(word: str) -> bool:
    if _UNPRINTABLE.search(word):
        return False
    if max(word) > "\u052f" and not "\u1e00" <= max(word) < "\u2c00":  # a script whose words are not known here
        return True
    letters = re.sub("[\u0300-\u036f´`¨ˆ˜ˇ˘˚˝¸˛˙¯]", "", word)
    has_one_case = letters[1:].islower() or letters.isupper()
    return letters.isalpha() and has_one_case and len(letters) <= _LONGEST_WORD and bool(_VOWELS.search(letters))
