"""Collecting a labelled corpus from EUR-Lex."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.batch.options import several
from lexrubric.eurlex import names

if TYPE_CHECKING:
    from lexrubric.eurlex.collector import Summary


def collect(
    output: str | os.PathLike[str],
    *,
    languages: str | Iterable[str] = "en",
    years: Iterable[int] = (),
    types: str | Iterable[str] = (),
    celex: str | Iterable[str] = (),
    endpoint: str = names.DEFAULT_ENDPOINT,
    rate: float = names.DEFAULT_RATE,
    retry_skipped: bool = False,
) -> "Summary":
    """Add the labelled documents that `output` lacks: those of some years and types, or some CELEX numbers.

    `languages` may be "all". If the service fails, what was collected stays, and the same call goes on from there.
    """
    from lexrubric.eurlex.collecting import collect_into, selection_of

    selection = selection_of(several(languages), years, several(types), several(celex))
    return collect_into(Path(output), selection, endpoint=endpoint, rate=rate, retry_skipped=retry_skipped)
