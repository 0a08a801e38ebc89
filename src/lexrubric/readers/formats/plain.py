"""Plain text."""

import re

from lexrubric.document import Document
from lexrubric.readers.formats.error_pages import refuse_server_reply
from lexrubric.readers.formats.typography.line_numbers import text_without_line_numbers
from lexrubric.readers.formats.typography.spacing import closed_up

_STRUCK_IN_MARKDOWN = r"(?<!~)~~(?![\s~])[^~\n]++(?<!\s)~~(?!~)|<(del|s|strike)>[^<]*+</\1>"


def parse_text(data: bytes) -> Document:
    """Takes UTF-8, since a text has been decoded already to tell it from a table."""
    text = data.decode().replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removesuffix("\x1a")
    refuse_server_reply(text)
    if "~" in text or "<" in text:
        text = re.sub(_STRUCK_IN_MARKDOWN, "", text)
    return Document(closed_up(text_without_line_numbers(text)))
