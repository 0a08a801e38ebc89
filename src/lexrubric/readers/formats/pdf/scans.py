"""Reading by OCR the pages that have no text or give gibberish, and telling the user about them."""

import re
from collections.abc import Sequence
from contextlib import closing
from difflib import SequenceMatcher
from itertools import groupby

import pypdfium2 as pdfium

from lexrubric.errors import InputError
from lexrubric.readers.formats import ocr
from lexrubric.readers.formats.pdf.objects import survey
from lexrubric.readers.formats.pdf.pages import Page

_NEW_WORDS = 4  # what OCR must add to a stamp, for the picture to be more than an emblem
_DOTS_AN_INCH = 300
_MOST_PIXELS = 20_000_000


def recognise(pdf: pdfium.PdfDocument, pages: list[Page], lang: str | None, cores: int) -> str:
    """Give each faulty page the lines that OCR reads, if they are better. Returns any advice for the user."""
    from lexrubric.text.language import detect_language

    sound = "\n".join(line for page in pages if not page.fault for line in page.lines)
    faulty = [page for page in pages if page.needs_ocr]
    # A cover sheet that a library or a court adds may be in another language than the scan.
    scanner = ocr.Scanner(lang or (detect_language(sound) if 2 * len(faulty) < len(pages) else None), cores)
    for page, read in zip(faulty, scanner.read(_picture_of(pdf, page) for page in faulty), strict=True):
        lines = read[0] if read else []
        own = _words(page.lines)
        if page.garbled:
            page.recognised = bool(lines)
            lines = lines if len(page.garbled) == len(page.lines) else _patched(page, lines)
        else:
            page.recognised = len(_words(lines) - own) >= (_NEW_WORDS if own else 1)
            if not page.recognised and (page.fault == "drawn" or (lines and own)):
                page.fault = None  # OCR found only what the page says already, beside a picture
        if page.recognised:
            page.lines = lines
    return scanner.advice()


def _patched(page: Page, recognised: list[str]) -> list[str]:
    """The page's own lines, which are exact, with OCR's words in the place of those that are garbled."""
    own = [(word, at) for at, line in enumerate(page.lines) for word in ([""] if at in page.garbled else line.split())]
    read = " ".join(recognised).split()
    lines = ["" if at in page.garbled else line for at, line in enumerate(page.lines)]
    for _, start, end, first, last in SequenceMatcher(None, [word for word, _ in own], read, False).get_opcodes():
        if gaps := [at for word, at in own[start:end] if not word]:
            lines[gaps[0]] = " ".join(read[first:last])
    return lines


def _words(lines: Sequence[str]) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", " ".join(lines).lower()))


def _picture_of(pdf: pdfium.PdfDocument, page: Page) -> bytes:
    """The page in shades of grey, as a PGM file."""
    with closing(pdf[page.number - 1]) as drawing:
        width, height = drawing.get_size()
        scale = min(_DOTS_AN_INCH / 72, (_MOST_PIXELS / max(1, width * height)) ** 0.5)
        survey(drawing)  # which switches watermarks off
        bitmap = drawing.render(scale=scale, grayscale=True)
        return b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)


def unreadable(faults: set[str | None], tried_ocr: bool) -> InputError:
    if "gibberish" in faults:
        what, code = "a PDF whose fonts do not say which letters they draw,", "unreadable-font"
    elif faults - {None}:
        what, code = "a scan" if "scan" in faults else "a PDF of drawn pages", "scan"
    else:
        return InputError("a PDF of blank pages, with no text in force. Check that it was saved whole.", code="empty")
    return InputError(f"{what} {ocr.ILLEGIBLE if tried_ocr else 'with no text to read. ' + ocr.INSTALL}", code=code)


def notes_on(faulty: Sequence[Page], tried_ocr: bool, advice: str) -> tuple[str, ...]:
    remedy = "OCR found nothing legible there." if tried_ocr else ocr.INSTALL
    font = "in a font that does not say which letters it draws"
    pages_of: dict[str, list[int]] = {}
    for page in faulty:
        if page.recognised:
            note = f"OCR read {{}}, so the text may have mistakes.{advice}"
        elif page.needs_ocr:
            note = f"any text on {{}} that is {font if page.garbled else 'in a picture'} is missing. {remedy}"
        elif page.garbled:
            note = f"a few words on {{}} are {font}, and are left out as too few for OCR."
        else:
            continue
        pages_of.setdefault(note, []).append(page.number)
    return tuple(note.format(_named(numbers)) for note, numbers in pages_of.items())


def _named(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    named = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"pages {named}" if len(numbers) > 1 else f"page {named}"
