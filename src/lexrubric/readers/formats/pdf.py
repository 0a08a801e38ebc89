"""PDF: taking the text from each page, and knowing a scan when there is none."""

import threading
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.formats.pdf_columns import in_reading_order
from lexrubric.readers.formats.printed import dehyphenated, unwrapped, without_running_lines
from lexrubric.readers.metadata.title import find_title

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, even across documents
_STAMP = 200  # a scan may carry this many characters of real text, added by a court's or a library's system
_PICTURE_SHARE = 0.3  # of a page's area, which images cover on a scan
_LETTER_SHARE = 0.2  # of a text's characters; fonts with no table of their letters give fewer
_DEFLATE_RATIO = 1100  # a little above the most that deflate can achieve
_GLYPHS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "∆": "Δ", "\xa0": " "}
_RUN_OCR = "Run OCR first, for example with ocrmypdf."


def parse_pdf(data: bytes) -> Document:
    _check_streams(data)
    with _ONE_AT_A_TIME:
        pages, scanned, stated_title = _extract(data)
    text = dehyphenated("\n".join(without_running_lines(pages)))
    for glyph, letters in _GLYPHS.items():
        text = text.replace(glyph, letters)
    if not any(page.strip() for number, page in enumerate(map("".join, pages), 1) if number not in scanned) or not text:
        what = "a scan" if scanned else "a PDF of blank or drawn pages"
        raise InputError(f"{what}, with no text to read. {_RUN_OCR}", code="scan")
    sample = text[:: len(text) // 2000 + 1]
    if sum(map(str.isalpha, sample)) < _LETTER_SHARE * len(sample) and not sample.replace("\n", "").isprintable():
        raise InputError(f"its fonts do not say which letters they draw, so its text is unreadable. {_RUN_OCR}")
    title = find_title(text)
    text = unwrapped(text)
    # The title in the metadata is more often a file's name than the act's.
    if not title and stated_title.count(" ") > 2 and stated_title in text[:1000].replace("\n", " "):
        title = stated_title
    return Document(text, title, notes=(_scan_note(scanned),) if scanned else ())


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


def _extract(data: bytes) -> tuple[list[list[str]], list[int], str]:
    """The lines of each page, the numbers of the pages that are scans, and the title in the metadata."""
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("a PDF with a password. Open it and save a copy without one.") from error
        raise InputError("a damaged or cut-off PDF. Download it again.") from error
    pages, scanned, characters = [], [], 0
    with closing(document):
        if len(document) > limits.PAGES:
            raise limits.too_many("pages", limits.PAGES)
        for number in range(len(document)):
            with closing(document[number]) as page:
                text_page = page.get_textpage()
                text = text_page.get_text_range()
                if (characters := characters + len(text)) > limits.CHARACTERS:
                    raise limits.too_many("characters", limits.CHARACTERS)
                if len(text) < _STAMP and _is_picture(page):
                    scanned.append(number + 1)
                pages.append(in_reading_order(text.split("\r\n"), text_page))
        return pages, scanned, document.get_metadata_value("Title").strip()


def _is_picture(page: pdfium.PdfPage) -> bool:
    """Whether images cover a good part of the page. A cover with an emblem, or a blank page, is no scan."""
    area = 0.0
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        area += (right - left) * (top - bottom)
    return area > _PICTURE_SHARE * page.get_width() * page.get_height()


def _scan_note(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    named = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    subject = f"pages {named} are scans, so their" if len(numbers) > 1 else f"page {named} is a scan, so its"
    return f"{subject} text is missing. {_RUN_OCR}"
