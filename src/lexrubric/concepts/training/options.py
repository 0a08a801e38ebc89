"""What a user may choose when training."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    lang: str | None = None  # of every document
    rounds: int | None = None  # of holding documents out; None suits the size of the corpus
    credit: tuple[str, ...] = ()  # the sources and licences of the data
    seed: int = 0
    jobs: int | None = None
