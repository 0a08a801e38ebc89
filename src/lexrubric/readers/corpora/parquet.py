"""Corpora in Parquet files, read a part at a time."""

from collections.abc import Iterator
from typing import IO

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError, needs_extra
from lexrubric.readers.corpora.frames import plain
from lexrubric.readers.corpora.nesting import KeyedRecords
from lexrubric.readers.origin import Columns, Origin

_ROWS_AT_A_TIME = 256


def read_parquet(stream: IO[bytes], origin: Origin, columns: Columns) -> Iterator[Document | Failure]:
    """`stream` must be seekable, since a Parquet file ends with its table of contents."""
    try:
        with needs_extra("parquet"):
            import pyarrow
            from pyarrow import parquet
    except UsageError as error:  # the other inputs of the batch can still be read
        raise InputError(f"a Parquet file. {error}", code=error.code) from error
    records, number = KeyedRecords(columns), 0
    try:
        for batch in parquet.ParquetFile(stream).iter_batches(_ROWS_AT_A_TIME, use_threads=False):
            for record in batch.to_pylist():
                number += 1
                yield records.document(plain(record), f"{origin.id}:{number}", origin.source.at(f"row {number}"))
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise InputError(f"a damaged Parquet file ({error!s:.100}). Export it again.", code="damaged") from error
    if not number:
        raise InputError("the table has a header and no rows. Check that it was saved whole.", code="empty")
