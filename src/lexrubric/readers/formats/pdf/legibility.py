"""Telling text from the gibberish that a PDF gives when its fonts do not say which letters they draw."""

import re

_PUNCTUATION = "\"'()[].,;:!?«»„“”‘’‚-–—/*•·…§°%€£_"
_JOINERS = re.compile("[-–—/'’.,;:()\\[\\]<>\"\ufffe\xad\\d_@=+]+|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_VOWELS = re.compile("(?i)[aeiouy]|[^\0-\xff]")  # letters beyond Latin-1 get the benefit of the doubt
_ACCENTS = re.compile("[\u0300-\u036f´`¨ˆ˜ˇ˘˚˝¸˛˙¯]")
_NO_CHARACTER = re.compile("[\0\x01\x03-\x08\x0b\x0e-\x1f\x80-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd]")
_PLAIN_WORD = re.compile(r" (?:[b-df-hj-np-tv-z]{0,3}[aeiouy][a-zß-ÿ]*|[α-ωά-ώа-я]{2,})(?=[ ,.])")
_SMALL_WORD = re.compile(r" ([a-z]{3,9})(?=[ ,.])")  # long compounds heap up consonants in any language
_UNSPEAKABLE = re.compile(r"(?:\b[^aeiouy ]++\b|[^aeiouy ]{4})\w*+")
_SCRAMBLE_REACH, _SCRAMBLED_WORDS, _SCRAMBLED_SHARE = 400, 20, 0.3  # characters on each side of the middle, and words
_LONGEST_WORD = 32
_FEWEST_CHARACTERS = 12  # less than this says nothing either way
_GIBBERISH_SHARE = 0.6  # of the characters that should be words
_WORDS_SHARE = 0.4  # of all characters; a page of numbers has too few words to judge
_SAMPLE_WORDS = 40
_PLAIN_WORDS, _GLANCE = 8, 200  # so many plain words in so many characters from its middle, and a page is legible
# Runs that no language has. Greek or Cyrillic that is taken for Latin-1 is all accented letters, and the numbers of
# glyphs that are taken for letters are capitals with no spaces, or signs.
_RUNS = {b"e" * 5: range(0xC0, 0x100), b"A" * 25: range(ord("A"), ord("^")), b"#" * 6: range(ord("!"), ord(","))}
_KINDS = bytes(next((run[0] for run, codes in _RUNS.items() if code in codes), ord(" ")) for code in range(256))


def is_gibberish(text: str) -> bool:
    """Whether most of the text is not made of anything like words."""
    middle = len(text) // 2
    if _is_scrambled(text[max(0, middle - _SCRAMBLE_REACH) : middle + _SCRAMBLE_REACH]):
        return True
    if middle > _GLANCE and len(_PLAIN_WORD.findall(text, middle, middle + _GLANCE)) > _PLAIN_WORDS:
        return False
    tokens = text.split()
    tokens = tokens[:: len(tokens) // _SAMPLE_WORDS + 1]
    words = [word.strip(_PUNCTUATION) for token in tokens for word in _JOINERS.split(token)]
    words = [word for word in words if len(word) > 2 or _NO_CHARACTER.search(word)]
    judged, bad = sum(map(len, words)), sum(len(word) for word in words if not _is_word(word))
    is_enough = judged >= max(_FEWEST_CHARACTERS, _WORDS_SHARE * sum(map(len, tokens)))
    return is_enough and bad > _GIBBERISH_SHARE * judged


def _is_scrambled(text: str) -> bool:
    """A font may give another letter for each letter, which leaves words that nobody could pronounce."""
    words = set(_SMALL_WORD.findall(text))  # a table may repeat one long name
    return len(words) >= _SCRAMBLED_WORDS and len(_UNSPEAKABLE.findall(" ".join(words))) > _SCRAMBLED_SHARE * len(words)


def garbled_lines(lines: list[str]) -> set[int]:
    """Which lines are gibberish, on a page where only some fonts are at fault."""
    if not _has_what_no_text_has(" ".join(lines)):
        return set()
    return {at for at, line in enumerate(lines) if _has_what_no_text_has(line) and is_gibberish(line)}


def _has_what_no_text_has(text: str) -> bool:
    """One line is little to go on, since it may hold only abbreviations, codes or a formula."""
    kinds = text.encode("latin-1", "replace").translate(_KINDS)
    if any(run in kinds for run in _RUNS):
        return True
    return not text.replace("\ufffe", "").isprintable() and len(_NO_CHARACTER.findall(text)) > 1


def _is_word(word: str) -> bool:
    if _NO_CHARACTER.search(word):
        return False
    if max(word) > "\u052f" and not "\u1e00" <= max(word) < "\u2c00":  # a script whose words are not known here
        return True
    letters = _ACCENTS.sub("", word)
    has_one_case = letters[1:].islower() or letters.isupper()
    return letters.isalpha() and has_one_case and len(letters) <= _LONGEST_WORD and bool(_VOWELS.search(letters))
