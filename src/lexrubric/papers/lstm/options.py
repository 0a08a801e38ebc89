"""How the LSTM is trained, and what its authors reported."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

PUBLISHED: Mapping[str, float] = {"map": 0.0931, "recall": 0.0988}
"""The paper's own figures, on IRLeD's 300 test judgments."""

EPOCHS = 10


@dataclass(frozen=True)
class LstmOptions:
    vectors: str | os.PathLike[str] | None = None  # a word2vec file
    dictionary: str | os.PathLike[str] | None = None  # a file with a word on each line
    epochs: int = EPOCHS
    strict_stop_list: bool = False
    seed: int = 0
    jobs: int | None = None
