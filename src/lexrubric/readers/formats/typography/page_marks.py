"""The marks that show where each page of a printed law report starts."""

import re
from collections.abc import Iterator

_STARRED = re.compile(r"(\*{1,3}|∗)(\d{1,5})\b")
_STARRED_IN_A_WORD = r"(?<=[^\W\d])(\*{1,3}|∗)(\d{1,5})(?=[^\W\d])"
# "At *3" cites a page, "2*3" is a product, and "(*1)" is a footnote of the Official Journal.
_NO_MARK_AFTER = r"(?:\bat |\d|\d[-–]|\( ?)$"
_NAMED = (
    re.compile(r"\[((?:[Pp]age|Seite) ?|\d+ U\. ?S\. \d+, )(\d{1,5})\]"),
    re.compile(r"\n(Page \d+ U\. ?S\. )(\d{1,5})(?=\n)"),
)
_BRACKETS = ("[]", "{}")


def without_page_marks(text: str) -> str:
    """Without marks such as *412, [*412] and [page 412]. Most count only if the page before or after has one too."""
    marks = sorted(_possible_marks(text), key=re.Match.start)
    pages = {(mark[1], int(mark[2])) for mark in marks}
    pieces, done = [], 0
    for mark in marks:
        (start, end), kind, page = mark.span(), mark[1], int(mark[2])
        if text[start - 1 : start] + text[end : end + 1] in _BRACKETS:
            start, end = start - 1, end + 1
        elif text[end : end + 1] == "*" or not {(kind, page - 1), (kind, page + 1)} & pages:
            continue
        if text[end : end + 1] == " " and text[start - 1 : start] in " \n":
            end += 1
        pieces.append(text[done:start])
        done = end
    return "".join([*pieces, text[done:]])


def _possible_marks(text: str) -> Iterator[re.Match[str]]:
    for pattern in _NAMED if "[" in text or "U. S. " in text[:5000] else ():
        yield from pattern.finditer(text)
    if "*" in text or "∗" in text:
        for mark in _STARRED.finditer(text):
            if not re.search(_NO_MARK_AFTER, text[max(0, mark.start() - 4) : mark.start()]):
                yield mark
        yield from re.finditer(_STARRED_IN_A_WORD, text)
