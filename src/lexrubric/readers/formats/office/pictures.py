"""Scans that were pasted into a word processor's file."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.sources.sniffing import is_image

_STAMP = 200  # characters; with more text than this, a file's pictures only illustrate it


def with_scans_read(document: Document, pictures: Iterable[bytes]) -> Document:
    """`pictures` are taken only if the document has next to no text, so give them lazily."""
    if len(document.text) >= _STAMP or not (pictures := list(islice(pictures, limits.PAGES))):
        return document
    from lexrubric.readers import processes
    from lexrubric.readers.formats import ocr
    from lexrubric.readers.formats.image import read_pictures

    if not (scans := list(filter(is_image, pictures))):
        cause = "holds only drawings. Save it as PDF, whose pages are read by OCR."
    elif not ocr.is_installed():
        if document.text:
            return replace(document, notes=(*document.notes, f"any text in its pictures is missing. {ocr.INSTALL}"))
        cause = f"holds only pictures. {ocr.INSTALL}"
    elif scan := processes.call(read_pictures, scans, "OCR read its pictures"):
        text = f"{document.text}\n{scan.text}".lstrip()
        return replace(document, text=text, title=document.title or scan.title, notes=document.notes + scan.notes)
    else:
        cause = f"holds only pictures, {ocr.ILLEGIBLE}"
    if document.text:
        return document
    raise InputError(cause, code="scan")
