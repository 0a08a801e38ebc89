"""From the bytes of one document to the document, whatever its format."""

from dataclasses import replace
from importlib import import_module

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.formats.typography.page_marks import without_page_marks
from lexrubric.readers.metadata.completion import completed
from lexrubric.readers.metadata.identifiers import find_identifier
from lexrubric.readers.metadata.title import tidied_title
from lexrubric.readers.origin import Unparsed
from lexrubric.text.folding import composed

# Each takes the parts of one document and gives its text, with whatever else the format states.
_PARSERS = {
    "text": ("plain", "parse_text"),
    "html": ("html.reader", "parse_html"),
    "mhtml": ("html.reader", "parse_mhtml"),
    "epub": ("html.epub", "parse_epub"),
    "xml": ("xml.reader", "parse_xml"),
    "pdf": ("pdf.reader", "parse_pdf"),
    "docx": ("office.docx", "parse_docx"),
    "odt": ("office.odt", "parse_odt"),
    "rtf": ("office.rtf", "parse_rtf"),
    "doc": ("office.doc", "parse_doc"),
    "image": ("image", "parse_image"),
}
_MAY_BE_SCANS = ("pdf", "image")


def parse(unparsed: Unparsed) -> Document | Failure:
    module, function = _PARSERS[unparsed.format]
    parser, origin = getattr(import_module(f"lexrubric.readers.formats.{module}"), function), unparsed.origin
    try:
        for_ocr = {"lang": unparsed.lang, "cores": unparsed.cores} if unparsed.format in _MAY_BE_SCANS else {}
        document = _completed(parser(*unparsed.parts, **for_ocr))
    except InputError as error:
        return origin.failure(error)
    except MemoryError:
        return origin.failure(limits.out_of_memory())
    except Exception as error:  # a parser's library may raise anything on a damaged file, and the batch must go on
        cause = f"cannot be read as {unparsed.format.upper()} ({error!r:.100}). Open it and save it again."
        return origin.failure(InputError(cause, code="damaged"))
    return replace(document, id=origin.id, source=origin.source, labels=origin.labels)


def _completed(document: Document) -> Document:
    """Fill in from the text what the format did not state."""
    if not document.text or document.text.isspace():
        raise InputError(
            "the file is empty, or holds no text in force. Check that it was saved or downloaded whole.",
            code="empty",
        )
    if len(document.text) > limits.CHARACTERS:
        raise limits.too_many("characters", limits.CHARACTERS)
    text = composed(without_page_marks(document.text))
    notes = document.notes
    if "\ufffd" in text:
        lost = text.count("\ufffd")
        notes += (f"{lost} of its characters could not be read. Save or download it again, as UTF-8.",)
    document = completed(replace(document, text=text, title=tidied_title(composed(document.title)), notes=notes))
    identifier = document.identifier or find_identifier(document.title, text)
    return replace(document, title=tidied_title(document.title), identifier=identifier)
