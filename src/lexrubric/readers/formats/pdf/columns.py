"""Two columns that a PDF draws line by line across the page.

Typesetters draw one column after the other, which is reading order already. So only a few lines of a page are
measured, unless they show a gutter.
"""

import ctypes
from itertools import accumulate, pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from lexrubric.readers.formats.pdf.letters import Letters
from lexrubric.readers.formats.pdf.objects import Box

_GUTTER = 9.0  # points; wider than the space between words
_COLUMN_CHARACTERS = 22  # the cells of a table are seldom this full on both sides


def in_reading_order(letters: Letters) -> list[str]:
    lines = _columns(letters) or [letters.between(0, len(letters.text))]
    return "\r\n".join(lines).split("\r\n")


def _columns(letters: Letters) -> list[str] | None:
    """The lines of the left column and then of the right, or None if the page is not drawn across both."""
    lines, text_page = letters.text.split("\r\n"), letters.page
    long = [at for at, line in enumerate(lines) if len(line) > 2 * _COLUMN_CHARACTERS]
    if len(long) < 4:
        return None
    starts = [0, *accumulate(len(line) + len("\r\n") for line in lines)]
    gutters = []
    for at in (long[len(long) // 2], long[len(long) // 4], long[3 * len(long) // 4]):
        if gutter := _gutter(text_page, starts[at], len(lines[at])):
            gutters.append(gutter)
        elif not gutters:
            return None
    left, right = max(gutter[0] for gutter in gutters), min(gutter[1] for gutter in gutters)
    if len(gutters) < 2 or left >= right:
        return None
    ordered: list[str] = []
    waiting: list[str] = []
    for line, start in zip(lines, starts, strict=False):
        cut = _cut(text_page, line, start, right - _GUTTER / 2)
        if cut is None:  # a heading across both columns ends them
            ordered += [*waiting, letters.between(start, start + len(line))]
            waiting = []
        else:
            ordered.append(letters.between(start, start + cut))
            waiting.append(letters.between(start + cut, start + len(line)))
    return ordered + waiting


def _boxes(text_page: pdfium.PdfTextPage, start: int, count: int) -> list[Box]:
    sides = [ctypes.c_double() for _ in range(4)]
    boxes = []
    for index in range(raw.FPDFText_CountRects(text_page, start, count)):
        raw.FPDFText_GetRect(text_page, index, *sides)
        boxes.append((sides[0].value, sides[3].value, sides[2].value, sides[1].value))
    return boxes


def _gutter(text_page: pdfium.PdfTextPage, start: int, count: int) -> tuple[float, float] | None:
    """The one wide gap near the middle of a line, if it has one."""
    boxes = _boxes(text_page, start, count)
    gaps = [(before[2], after[0]) for before, after in pairwise(boxes) if after[0] - before[2] > _GUTTER]
    if not gaps or (width := boxes[-1][2] - (left := boxes[0][0])) <= 0:
        return None
    central = [gap for gap in gaps if _is_central((gap[0] - left) / width, (gap[1] - left) / width)]
    return central[0] if len(central) == 1 else None


def _is_central(start: float, end: float) -> bool:
    """Both are shares of the line's width. A short line in the left column makes the gap start early."""
    return start > 0.25 and 0.4 < end < 0.7


def _cut(text_page: pdfium.PdfTextPage, line: str, start: int, middle: float) -> int | None:
    """Where the right column starts in a line. None if the line runs through the gutter."""
    if any(box[0] < middle < box[2] for box in _boxes(text_page, start, len(line))):
        return None
    words = [at for at, character in enumerate(line) if character != " " and (at == 0 or line[at - 1] in " \ufffe")]
    return next((at for at in words if text_page.get_charbox(start + at)[0] > middle), len(line))
