"""PDF: taking the text from each page, and reading by OCR the pages that have none or give gibberish."""

import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import groupby

import pypdfium2 as pdfium

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.formats import ocr
from lexrubric.readers.formats.legibility import garbled_lines, is_gibberish
from lexrubric.readers.formats.pdf_columns import in_reading_order
from lexrubric.readers.formats.pdf_letters import Letters
from lexrubric.readers.formats.pdf_objects import Drawn, survey
from lexrubric.readers.formats.printed import printed_document

_STAMP = 200  # a scan may carry this many characters of real text, added by a court's or a library's system
_SIGNED_STAMP = 700  # and this many if it fills the page, since an electronic signature adds a paragraph
_FULL_PAGE = 0.7  # of a page's area
_PICTURE_SHARE = 0.3  # of a page's area, which images cover on a scan
_STRIP_WIDTH, _STRIP_POINTS = 0.4, 20  # a smaller picture may be lines of text if it is this wide and high
_OUTLINED_SHAPES = 150  # beside a stamp, so many shapes may be letters that were turned into outlines
_OUTLINED_LINES = 5  # the same for a page without even a stamp, where a shape may be a whole line
_HEADINGS = 100  # characters
_NEW_WORDS = 4  # what OCR must add to a stamp, for the picture to be more than an emblem
_DOTS_AN_INCH = 300
_MOST_PIXELS = 20_000_000
_DEFLATE_RATIO = 1100  # a little above the most that deflate can achieve
_PLACEHOLDER = re.compile(
    r"If this message is not eventually replaced|open this PDF portfolio in|requires Adobe Reader"
)


@dataclass
class _Page:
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


def parse_pdf(data: bytes, *, lang: str | None = None, cores: int = 1) -> Document:
    _check_streams(data)
    with closing(_opened(data)) as pdf:
        pages = list(_pages(pdf))
        stated_title = pdf.get_metadata_value("Title").strip()
        faulty = [page for page in pages if page.fault]
        can_ocr = any(page.needs_ocr for page in faulty) and ocr.is_installed()
        advice = _recognise(pdf, pages, lang, cores) if can_ocr else ""
    notes = _notes(faulty, can_ocr, advice)
    for page in faulty:
        if not page.recognised:
            page.lines = ["" if at in page.garbled else line for at, line in enumerate(page.lines)]
    # The stamp on a scan is not worth reading by itself.
    if not any("".join(page.lines).strip() for page in pages if page.recognised or page.fault in (None, "gibberish")):
        raise _unreadable({page.fault for page in faulty}, can_ocr)
    document = printed_document([page.lines for page in pages], notes)
    if len(pages) == 1 and _PLACEHOLDER.search(document.text):
        cause = "a form or portfolio that only Adobe Reader shows. Open it there, and print it to a new PDF."
        raise InputError(cause, code="unsupported-format")
    # The title in the metadata is more often a file's name than the act's.
    if not document.title and stated_title.count(" ") > 2 and stated_title in document.text[:1000].replace("\n", " "):
        return replace(document, title=stated_title)
    return document


def _check_streams(data: bytes) -> None:
    """PDFium unpacks a stream whole. Only one of a thousandth of the limit or more can unpack to more than it."""
    end = 0
    while (start := data.find(b"stream", end)) >= 0 and (
        end := data.find(b"endstream", start) + len(b"endstream")
    ) > start:
        is_long = end - start > limits.FILE_BYTES // _DEFLATE_RATIO
        if is_long and b"/Image" not in data[data.rfind(b"obj", 0, start) : start]:
            unpacker, packed, size = zlib.decompressobj(), data[start + len(b"stream") : end].lstrip(b"\r\n"), 0
            with suppress(zlib.error):  # packed in another way, or not at all
                for at in range(0, len(packed), 4096):
                    if (size := size + len(unpacker.decompress(packed[at : at + 4096]))) > limits.FILE_BYTES:
                        raise limits.too_large("unpacks to more")
                    if unpacker.eof:
                        break


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("a PDF with a password. Open it and save a copy without one.", code="encrypted") from error
        raise InputError("a damaged or cut-off PDF. Download it again.", code="damaged") from error


def _pages(pdf: pdfium.PdfDocument) -> Iterator[_Page]:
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
                yield _Page(index + 1, lines, "gibberish", garbled)
            else:
                yield _Page(index + 1, lines, _lack_of_text(letters.text, drawn, *page.get_size()))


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


def _recognise(pdf: pdfium.PdfDocument, pages: list[_Page], lang: str | None, cores: int) -> str:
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


def _patched(page: _Page, recognised: list[str]) -> list[str]:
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


def _picture_of(pdf: pdfium.PdfDocument, page: _Page) -> bytes:
    """The page in shades of grey, as a PGM file."""
    with closing(pdf[page.number - 1]) as drawing:
        width, height = drawing.get_size()
        scale = min(_DOTS_AN_INCH / 72, (_MOST_PIXELS / max(1, width * height)) ** 0.5)
        survey(drawing)  # which switches watermarks off
        bitmap = drawing.render(scale=scale, grayscale=True)
        return b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)


def _unreadable(faults: set[str | None], tried_ocr: bool) -> InputError:
    if "gibberish" in faults:
        what, code = "a PDF whose fonts do not say which letters they draw,", "unreadable-font"
    elif faults - {None}:
        what, code = "a scan" if "scan" in faults else "a PDF of drawn pages", "scan"
    else:
        return InputError("a PDF of blank pages, with no text in force. Check that it was saved whole.", code="empty")
    return InputError(f"{what} {ocr.ILLEGIBLE if tried_ocr else 'with no text to read. ' + ocr.INSTALL}", code=code)


def _notes(faulty: Sequence[_Page], tried_ocr: bool, advice: str) -> tuple[str, ...]:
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
