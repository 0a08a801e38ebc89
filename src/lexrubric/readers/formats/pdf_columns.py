"""Two columns that a PDF draws line by line across the page.

Typesetters draw one column after the other, which is reading order already. So only a few lines of a page are
measured, unless they show a gutter.
"""

import ctypes
from itertools import accumulate, pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

_GUTTER = 9.0  # points; wider than the space between words
_COLUMN_CHARACTERS = 22  # the cells of a table are seldom this full on both sides

Box = tuple[float, float, float, float]  # left, bottom, right, top


def in_reading_order(lines: list[str], text_page: pdfium.PdfTextPage) -> list[str]:
    long = [at for at, line in enumerate(lines) if len(line) > 2 * _COLUMN_CHARACTERS]
    if len(long) < 4:
        return lines
    starts = [0, *accumulate(len(line) + len("\r\n") for line in lines)]
    gutters = []
    for at in (long[len(long) // 2], long[len(long) // 4], long[3 * len(long) // 4]):
        if gutter := _gutter(text_page, starts[at], len(lines[at])):
            gutters.append(gutter)
        elif not gutters:
            return lines
    left, right = max(gutter[0] for gutter in gutters), min(gutter[1] for gutter in gutters)
    if len(gutters) < 2 or left >= right:
        return lines
    ordered: list[str] = []
    waiting: list[str] = []
    for line, start in zip(lines, starts, strict=False):
        cut = _cut(text_page, line, start, right - _GUTTER / 2)
        if cut is None:  # a heading across both columns ends them
            ordered += [*waiting, line]
            waiting = []
        else:
            ordered.append(line[:cut])
            waiting.append(line[cut:])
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
    if not gaps:
        return None
    left, width = boxes[0][0], boxes[-1][2] - boxes[0][0]
    central = [gap for gap in gaps if left + 0.25 * width < gap[0] and left + 0.4 * width < gap[1] < left + 0.7 * width]
    return central[0] if len(central) == 1 else None


def _cut(text_page: pdfium.PdfTextPage, line: str, start: int, middle: float) -> int | None:
    """Where the right column starts in a line. None if the line runs through the gutter."""
    if any(box[0] < middle < box[2] for box in _boxes(text_page, start, len(line))):
        return None
    words = [at for at, character in enumerate(line) if character != " " and (at == 0 or line[at - 1] in " \ufffe")]
    return next((at for at in words if text_page.get_charbox(start + at)[0] > middle), len(line))
