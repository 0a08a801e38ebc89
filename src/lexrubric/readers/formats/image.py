"""A scan that was saved as a picture: PNG, JPEG, GIF or TIFF."""

from collections.abc import Sequence
from itertools import chain

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.formats import ocr
from lexrubric.readers.formats.typography.printed import printed_document

_FEWEST_WORDS = 8  # a logo or a signature has fewer


def parse_image(data: bytes, *, lang: str | None, cores: int) -> Document:
    if not ocr.is_installed():
        raise InputError(f"an image, with no text to read. {ocr.INSTALL}", code="scan")
    if (document := read_pictures([data], "OCR read this image", lang, cores)) is None:
        raise InputError(f"an image {ocr.ILLEGIBLE}", code="scan")
    return document


def read_pictures(pictures: Sequence[bytes], note: str, lang: str | None = None, cores: int = 1) -> Document | None:
    """The pictures as the pages of one document, or None if they show no text."""
    scanner = ocr.Scanner(lang, cores)
    pages = list(chain.from_iterable(scanner.read(pictures)))
    document = printed_document(pages, notes=(f"{note}, so the text may have mistakes.{scanner.advice()}",))
    return document if len(document.text.split()) >= _FEWEST_WORDS else None
