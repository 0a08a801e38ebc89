"""Comparing words whatever their case and accents."""

import re
import unicodedata

# Letters that Unicode does not take apart, though people type them without their stroke or as two.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\N{LATIN SMALL LETTER DOTLESS I}": "i", "æ": "ae", "œ": "oe"}


class _Folding(dict[int, str]):
    """A table for `str.translate` that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        # One character at a time: normalising a long run of accents takes time in the square of its length.
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(_PLAIN.get(part, part) for part in parts if unicodedata.category(part) != "Mn")
        return self[code]


_FOLDING = _Folding()


def folded(text: str) -> str:
    """In lower case, with no accents, and with ligatures and ß spelled out. The length may change."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def composed(text: str) -> str:
    """The text with its accents in normal form C."""
    if unicodedata.is_normalized("NFC", text):
        return text
    # Sorting the accents on one letter takes quadratic time, so a run of more than any language has is done in parts.
    return "".join(unicodedata.normalize("NFC", part) for part in re.split(r"([^\w\s]{30})", text))
