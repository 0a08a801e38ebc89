"""Taking the text from each page, and telling the pages that show more than they give."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

import pypdfium2 as pdfium

from lexrubric.readers import limits
from lexrubric.readers.formats.pdf.columns import in_reading_order
from lexrubric.readers.formats.pdf.legibility import garbled_lines, is_gibberish
from lexrubric.readers.formats.pdf.letters import Letters
from lexrubric.readers.formats.pdf.objects import Drawn, survey

_STAMP = 200  # a scan may carry this many characters of real text, added by a court's or a library's system
_SIGNED_STAMP = 700  # and this many if it fills the page, since an electronic signature adds a paragraph
_FULL_PAGE = 0.7  # of a page's area
_PICTURE_SHARE = 0.3  # of a page's area, which images cover on a scan
_STRIP_WIDTH, _STRIP_POINTS = 0.25, 20  # a smaller picture may be lines of text if it is this wide and high
_OUTLINED_SHAPES = 150  # beside a stamp, so many shapes may be letters that were turned into outlines
_OUTLINED_LINES = 5  # the same for a page without even a stamp, where a shape may be a whole line
_HEADINGS = 100  # characters


@dataclass
class Page:
    number: int
    lines: list[str]
    fault: str | None = None  # "scan", "drawn" or "gibberish"
    garbled: set[int] = field(default_factory=set)  # the lines that are gibberish
    recognised: bool = False

    @property
    def needs_ocr(self) -> bool:
        """OCR takes a thousand times as long as extraction, which a garbled heading is worth only on the first page."""
        is_slight = 0 < len(self.garbled) < len(self.lines) and self.number > 1
        return bool(self.fault) and not (is_slight and sum(len(self.lines[at]) for at in self.garbled) < _HEADINGS)


def pages_of(pdf: pdfium.PdfDocument) -> Iterator[Page]:
    if len(pdf) > limits.PAGES:
        raise limits.too_many("pages", limits.PAGES)
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page:
            drawn = survey(page)
            letters = Letters(page.get_textpage())
            if (characters := characters + len(letters.text)) > limits.CHARACTERS:
                raise limits.too_many("characters", limits.CHARACTERS)
            letters.mend(drawn.rules)
            lines = in_reading_order(letters)
            if garbled := set(range(len(lines))) if is_gibberish(letters.text) else garbled_lines(lines):
                yield Page(index + 1, lines, "gibberish", garbled)
            else:
                yield Page(index + 1, lines, _lack_of_text(letters.text, drawn, *page.get_size()))


def _lack_of_text(text: str, drawn: Drawn, width: float, height: float) -> str | None:
    """Why the page may show more than its own text."""
    if len(text) >= _SIGNED_STAMP or (drawn.has_text_layer and len(text) >= _STAMP):
        return None
    sizes = [(right - left, top - bottom) for left, bottom, right, top in drawn.pictures]
    covered = sum(across * up for across, up in sizes) / max(1, width * height)
    if len(text) >= _STAMP:
        return "scan" if covered > _FULL_PAGE else None
    if covered > _PICTURE_SHARE or any(across > _STRIP_WIDTH * width and up > _STRIP_POINTS for across, up in sizes):
        return "scan"
    return "drawn" if drawn.shapes > (_OUTLINED_SHAPES if text.strip() else _OUTLINED_LINES) else None
