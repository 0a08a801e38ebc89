"""What `evaluate` returns, whatever the task."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lexrubric.document import Failure


@dataclass(frozen=True, slots=True)
class Miss:
    """One of the documents that the model did worst on."""

    id: str
    score: float
    missed: tuple[str, ...]
    wrong: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    task: str
    model: str
    documents: int
    measures: Mapping[str, float]  # the headline figures, such as "rp@5" or "map"
    averages: str  # says in words how each figure is averaged
    tables: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)  # title, row, column
    worst: tuple[Miss, ...] = ()
    seen_in_training: tuple[str, ...] = ()  # ids; their scores flatter the model
    failures: tuple[Failure, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `evaluate --format json` prints."""
        import orjson

        return orjson.loads(orjson.dumps(self, option=orjson.OPT_SERIALIZE_NUMPY))
