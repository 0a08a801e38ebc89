"""Opening a PDF, and making one document of its pages."""

import re
import zlib
from contextlib import closing, suppress
from dataclasses import replace

import pypdfium2 as pdfium

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.formats import ocr
from lexrubric.readers.formats.pdf.pages import pages_of
from lexrubric.readers.formats.pdf.scans import notes_on, recognise, unreadable
from lexrubric.readers.formats.typography.printed import printed_document

_DEFLATE_RATIO = 1100  # a little above the most that deflate can achieve
_PLACEHOLDER = re.compile(
    r"If this message is not eventually replaced|open this PDF portfolio in|requires Adobe Reader"
)


def parse_pdf(data: bytes, *, lang: str | None = None, cores: int = 1) -> Document:
    _check_streams(data)
    with closing(_opened(data)) as pdf:
        pages = list(pages_of(pdf))
        stated_title = pdf.get_metadata_value("Title").strip()
        faulty = [page for page in pages if page.fault]
        can_ocr = any(page.needs_ocr for page in faulty) and ocr.is_installed()
        advice = recognise(pdf, pages, lang, cores) if can_ocr else ""
    notes = notes_on(faulty, can_ocr, advice)
    for page in faulty:
        if not page.recognised:
            page.lines = ["" if at in page.garbled else line for at, line in enumerate(page.lines)]
    # The stamp on a scan is not worth reading by itself.
    if not any("".join(page.lines).strip() for page in pages if page.recognised or page.fault in (None, "gibberish")):
        raise unreadable({page.fault for page in faulty}, can_ocr)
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
