"""Reading documents."""

import os
from typing import TYPE_CHECKING

from lexrubric.batch.reading import (
    Fetching,
    Input,
    Inputs,
    as_document,
    as_results,
    from_text,
    only_document,
    read_batch,
    read_list,
)
from lexrubric.batch.stream import Batch
from lexrubric.document import Document, Failure

if TYPE_CHECKING:
    from lexrubric.readers import Columns

__all__ = ["Input", "Inputs", "as_document", "as_results", "from_text", "read", "read_all", "read_list"]


def read_all(
    inputs: Inputs,
    *,
    jobs: int | None = None,
    columns: "Columns | None" = None,
    lang: str | None = None,
    endpoint: str | None = None,
) -> Batch[Document | Failure]:
    """Every document in files, folders, archives and corpora, in order. One that cannot be read is a Failure.

    `columns` names the columns of tables. An input such as "celex:32016R0679" is fetched in `lang` (by default
    English) from `endpoint` (by default the Publications Office). Nothing else uses the network.
    """
    return read_batch(inputs, jobs=jobs, columns=columns, fetching=Fetching(_fetch_act, lang, endpoint))


def read(path: str | os.PathLike[str], *, lang: str | None = None, endpoint: str | None = None) -> Document:
    """The one document in a file, with its language. `lang` and `endpoint` are for "celex:...", as in `read_all`."""
    return only_document(read_all(path, jobs=1, lang=lang, endpoint=endpoint), path)


def _fetch_act(celex: str, lang: str | None, endpoint: str | None) -> Document:
    from lexrubric import eurlex

    return eurlex.fetch_act(celex, lang or "en", endpoint or eurlex.DEFAULT_ENDPOINT)
