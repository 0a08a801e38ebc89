"""The marks that show where each page of a printed law report starts."""

import re

_PAGE_MARK = re.compile(r"(\*{1,3})(\d{1,5})\b")


def without_page_marks(text: str) -> str:
    """Without the *412 or [*412] that shows where a page of the printed report starts. "At *3" cites one, and stays."""
    # So does "(*1)", a footnote of the Official Journal.
    if "*" not in text:
        return text
    marks = [
        mark
        for mark in _PAGE_MARK.finditer(text)
        if not re.search(r"(?:\bat |\d|\d[-–]|\( ?)$", text[max(0, mark.start() - 4) : mark.start()])
    ] + list(re.finditer(r"(?<=[^\W\d])(\*{1,3})(\d{1,5})(?=[^\W\d])", text))
    pages = {(mark[1], int(mark[2])) for mark in marks}
    pieces, done = [], 0
    for mark in sorted(marks, key=re.Match.start):
        (start, end), stars, page = mark.span(), mark[1], int(mark[2])
        if text[start - 1 : start] == "[" and text[end : end + 1] == "]":
            start, end = start - 1, end + 1
        elif text[end : end + 1] == "*" or not {(stars, page - 1), (stars, page + 1)} & pages:
            continue
        if text[end : end + 1] == " " and text[start - 1 : start] in " \n":
            end += 1
        pieces.append(text[done:start])
        done = end
    return "".join([*pieces, text[done:]])
