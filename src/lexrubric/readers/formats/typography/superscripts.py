"""Raised numbers, which must not fuse with the number or word before them."""

import re

# A reader puts these around raised text. Unicode sets them aside for a program's own use, so no document has them.
RAISED, LOWERED = "\ufdd0", "\ufdd1"
_RAISED_TEXT = re.compile(f"{RAISED}([^{RAISED}{LOWERED}]*+){LOWERED}")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def raised(text: str) -> str:
    return f"{RAISED}{text}{LOWERED}"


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
