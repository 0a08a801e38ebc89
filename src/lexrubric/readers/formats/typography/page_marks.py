"""The marks that show where each page of a printed law report starts."""

import re
from collections.abc import Iterator

_STARRED = {"*": re.compile(r"(\*\*?\*?)(\d{1,5})(?!\d)"), "∗": re.compile(r"(∗)(\d{1,5})(?!\d)")}
# "At *3" cites a page, "2*3" is a product, and "(*1)" is a footnote of the Official Journal.
_NO_MARK_AFTER = r"(?:\bat |\d|\d[-–]|\( ?)$"
_BRACKETED = re.compile(r"\[((?:[Pp]age|Seite|p\.|S\.|[Pp][aá]g\.) ?|\d+ U\. ?S\. \d+, )(\d{1,5})\]")
_ON_ITS_OWN_LINE = r"\n(Page \d+ U\. S\. )(\d{1,5})(?=\n)"
_BRACKETS = ("[]", "{}")
_NEAR = (-3, -2, -1, 1, 2, 3)  # a page that starts in a footnote or a table may have no mark


def without_page_marks(text: str) -> str:
    """Without marks such as *412, [*412] and [page 412]. Most count only if a page near theirs has one too."""
    if not (marks := sorted(_possible_marks(text), key=re.Match.start)):
        return text
    pages = {(mark[1], int(mark[2])) for mark in marks}
    pieces, done = [], 0
    for mark in marks:
        (start, end), kind, page = mark.span(), mark[1], int(mark[2])
        is_sure = _is_inside_a_word(mark) or any((kind, page + step) in pages for step in _NEAR)
        if text[start - 1 : start] + text[end : end + 1] in _BRACKETS:
            start, end = start - 1, end + 1
        elif text[end : end + 1] in ("*", "(") or not is_sure:
            continue
        if text[end : end + 1] == " " and text[start - 1 : start] in " \n":
            end += 1
        pieces.append(text[done:start])
        done = end
    return "".join([*pieces, text[done:]])


def _is_inside_a_word(mark: re.Match[str]) -> bool:
    around = mark.string[max(0, mark.start() - 2) : mark.start()] + mark.string[mark.end() : mark.end() + 2]
    return len(mark[2]) > 1 and len(around) == 4 and around.isalpha() and around.islower()


def _possible_marks(text: str) -> Iterator[re.Match[str]]:
    if "[" in text:
        yield from _BRACKETED.finditer(text)
    if " U. S. " in text[:10_000]:
        yield from re.finditer(_ON_ITS_OWN_LINE, text)
    for star, pattern in _STARRED.items():
        for mark in pattern.finditer(text) if star in text else ():
            before, after = text[max(0, mark.start() - 4) : mark.start()], text[mark.end() : mark.end() + 1]
            if before[-1:].isalpha() if after.isalpha() else not re.search(_NO_MARK_AFTER, before):
                yield mark
