"""Files of word vectors: word2vec's binary format, and the text format that fastText shares with it."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import cast

import numpy as np

from lexrubric.files import open_compressed
from lexrubric.messages import track

_HEADER = re.compile(rb"(\d+) (\d{1,4})[ \r]*\n")  # the number of words and of dimensions; text may lack it
_NUMERIC = frozenset(b"0123456789+-.eE \t\r")
_BUFFER = 1 << 20
_LONGEST_WORD = 1000  # bytes


def wanted_vectors(path: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, np.ndarray]]:
    """From a plain, .gz or .xz file. Other words are skipped, so it may be huge. Raises ValueError or READ_ERRORS."""
    with open_compressed(path) as opened:
        stream = BufferedReader(cast(BufferedReader, opened), _BUFFER)
        if stream.peek().startswith(BOM_UTF8):
            stream.read(len(BOM_UTF8))
        count, dimensions = map(int, stream.readline().split()) if _HEADER.match(stream.peek()) else (0, 0)
        # The two formats share their header. In text, what follows the first word is a line of numbers.
        numbers = stream.peek().partition(b"\n")[0].partition(b" ")[2]
        is_text = not count or (_NUMERIC.issuperset(numbers) and len(numbers) >= 2 * dimensions - 1)
        entries = _lines(stream) if is_text else _records(stream, count, dimensions)
        for spelling, values in track(entries, "Word vectors", count or None):
            if is_wanted(word := spelling.decode(errors="replace")):
                vector = np.array(values.split(), np.float32) if is_text else np.frombuffer(values, "<f4")
                dimensions = dimensions or len(vector)
                if len(vector) != dimensions or not np.isfinite(vector).all():
                    raise ValueError(f"the vector of {word!r} is not {dimensions} numbers")
                yield word, vector


def _lines(stream: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    for line in stream:
        if len(parts := line.split(None, 1)) == 2:
            yield parts[0], parts[1]


def _records(stream: BufferedIOBase, count: int, dimensions: int) -> Iterator[tuple[bytes, bytes]]:
    size = np.dtype("<f4").itemsize * dimensions
    for _ in range(count):
        word = bytearray()
        while (byte := stream.read(1)) not in (b" ", b"") and len(word) <= _LONGEST_WORD:
            word += byte
        if byte != b" " or len(values := stream.read(size)) < size:
            raise ValueError("it is cut short, or in another format")
        yield bytes(word.strip()), values
