"""Records that are already in Python: dicts, and the data frames of pandas, Polars and Arrow.

None of those libraries is imported here. Each is told by the methods that it has.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from lexrubric.document import Document, Failure, Source
from lexrubric.readers.corpora.nesting import KeyedRecords
from lexrubric.readers.origin import Columns
from lexrubric.value import is_missing


class PythonRecords:
    def __init__(self, columns: Columns) -> None:
        self._records = KeyedRecords(columns)

    def document(self, record: Any, label: Any, source: Source | None = None) -> Document | Failure:
        """A record with no id gets `label`, its position in a list or its label in a frame's index."""
        fields = record._asdict() if hasattr(record, "_asdict") else dict(record.items())
        return self._records.document(plain(fields), str(label), source or Source(f"record {label}"))

    def in_frame(self, frame: Any) -> Iterator[Document | Failure]:
        for label, record in _labelled_rows(frame):
            yield self.document(record, label, Source("data frame", f"row {label}"))


def _labelled_rows(frame: Any) -> Iterator[tuple[Any, Mapping[Any, Any]]]:
    if hasattr(frame, "itertuples"):  # pandas
        return ((label, dict(zip(frame.columns, row, strict=True))) for label, *row in frame.itertuples(name=None))
    if hasattr(frame, "iter_rows"):  # Polars
        return enumerate(frame.iter_rows(named=True))
    return enumerate(row for batch in frame.to_batches(1000) for row in batch.to_pylist())


def plain(value: Any) -> Any:
    """The value as JSON would give it: None for every kind of missing value, and no NumPy types."""
    if value is None or type(value) is str:
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(inner) for inner in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return None if is_missing(value) else value
