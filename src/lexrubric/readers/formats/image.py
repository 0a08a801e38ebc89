"""A scan that was saved as a picture: PNG, JPEG, GIF or TIFF."""

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.formats import ocr
from lexrubric.readers.formats.typography.printed import printed_document

_FEWEST_WORDS = 8  # a logo or a signature has fewer


def parse_image(data: bytes, *, lang: str | None, cores: int) -> Document:
    if not ocr.is_installed():
        raise InputError(f"an image, with no text to read. {ocr.INSTALL}", code="scan")
    scanner = ocr.Scanner(lang, cores)
    (pages,) = scanner.read([data])
    note = f"an image, read by OCR, so its text may have mistakes.{scanner.advice()}"
    document = printed_document(pages, notes=(note,))
    if len(document.text.split()) < _FEWEST_WORDS:
        raise InputError(f"an image {ocr.ILLEGIBLE}", code="scan")
    return document
