"""How much one input may ask of the machine. Each limit is far above any real act."""

from typing import IO

from lexrubric.errors import InputError

FILE_BYTES = 100_000_000  # one document, packed or unpacked; one line of a corpus
CHARACTERS = 30_000_000  # the text of one document
TAGS = 3_000_000  # in one HTML or XML file: a tree takes about 150 bytes a tag
ATTRIBUTES = 1_000  # of one element: lxml compares each with all the others
RTF_DEPTH = 10_000
STYLE_DEPTH = 20  # styles that are based on each other; any further ones are ignored
PAGES = 20_000
CELLS = 20_000_000  # the rectangle that a sheet's cells span
NESTING = 4  # archives, compression and envelopes within each other
UNPACKED_RATIO = 200  # an archive may unpack to FILE_BYTES, or to this many times its size if that is more
MEMORY_BYTES = 1_500_000_000  # of a process that parses, with the programs that it starts
PROGRAM_SECONDS = 180  # for Tesseract on one picture, and LibreOffice on one file
UPLOAD_SECONDS = 300
UPLOAD_DOCUMENTS = 10_000
UPLOAD_CHARACTERS = 100_000_000


def too_large(what: str = "larger", limit: int = FILE_BYTES) -> InputError:
    return InputError(
        f"{what} than the limit of {limit // 1_000_000} MB. Split it into smaller parts.", code="too-large"
    )


def too_many(what: str, limit: int) -> InputError:
    return InputError(f"has more {what} than the limit of {limit:,}. Split it into smaller parts.", code="too-large")


def too_slow(seconds: float) -> InputError:
    return InputError(f"took more than {seconds:g} seconds to read. Split it into smaller parts.", code="too-slow")


def out_of_memory() -> InputError:
    limit = MEMORY_BYTES // 1_000_000
    return InputError(
        f"needs more memory to read than the limit of {limit:,} MB. Split it into smaller parts, or save it again.",
        code="out-of-memory",
    )


def read_whole(stream: IO[bytes], head: bytes = b"") -> bytes:
    """All of a stream, after the `head` that was already taken from it, giving up as soon as it passes the limit."""
    blocks, size = [head], len(head)
    while block := stream.read(1 << 20):
        blocks.append(block)
        if (size := size + len(block)) > FILE_BYTES:
            raise too_large()
    return b"".join(blocks)


class Allowance:
    """What an archive, with the archives inside it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self.limit = self.left = max(FILE_BYTES, packed * UNPACKED_RATIO)

    def spend(self, size: int) -> None:
        if size > self.left:
            raise too_large("unpacks to more", self.limit)
        self.left -= size
