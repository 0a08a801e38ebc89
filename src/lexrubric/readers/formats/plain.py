"""Plain text."""

from lexrubric.document import Document
from lexrubric.readers.formats.error_pages import refuse_server_reply
from lexrubric.readers.formats.typography.line_numbers import text_without_line_numbers
from lexrubric.readers.formats.typography.spacing import closed_up


def parse_text(data: bytes) -> Document:
    """Takes UTF-8, since a text has been decoded already to tell it from a table."""
    text = data.decode().replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removesuffix("\x1a")
    refuse_server_reply(text)
    return Document(closed_up(text_without_line_numbers(text)))
