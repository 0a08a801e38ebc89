"""Plain text."""

import re

from lexrubric.document import Document
from lexrubric.errors import InputError

# Servers answer in plain text too, and a download script saves the answer under the act's name.
_SERVER_REPLY = (
    r"(?i)\s*(?:HTTP/[\d.]+ [2-5]\d\d|(?:error:? )?[45]\d\d\W+(?:not found|forbidden|bad |internal|service|too many)"
    r"|(?:not found|forbidden|access denied|too many requests|internal server error)\W*$"
    r"|Resource \[.*not found|None of the requests returned|cellar identifier .* does not hold|Illegal accept header)"
)


def parse_text(data: bytes) -> Document:
    """Takes UTF-8, since a text has been decoded already to tell it from a table."""
    text = data.decode().replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removesuffix("\x1a")
    if len(text) < 2000 and re.match(_SERVER_REPLY, text):
        raise error_page(text)
    return Document(text)


def error_page(says: str) -> InputError:
    return InputError(f"an error page, not a legal text ({' '.join(says.split())[:100]!r}). Download it again.")
