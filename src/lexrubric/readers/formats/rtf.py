"""Rich Text Format."""

from striprtf.striprtf import rtf_to_text

from lexrubric.document import Document
from lexrubric.readers.decoding import decode


def parse_rtf(data: bytes) -> Document:
    text = rtf_to_text(decode(data), errors="replace")
    # RTF writes a character beyond the basic plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xad", "").replace("\0", "")
    lines = (" ".join(line.removesuffix("|").split()) for line in text.split("\n"))
    return Document("\n".join(filter(None, lines)))
