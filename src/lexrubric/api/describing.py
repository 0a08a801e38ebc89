"""What a task's results depend on, so that a batch is resumed only if none of it has changed."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexrubric.api.loading import ModelSource, is_shipped
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.batch.run import Task
from lexrubric.batch.stream import Description

if TYPE_CHECKING:
    from lexrubric.precedents.index import Index


def describe_task(build: Callable[..., Task], given: Mapping[str, Any]) -> Description | None:
    """Options that name a model, a thesaurus or an index count by what they name."""
    options = {name: given.get(name, known.default) for name, known in inspect.signature(build).parameters.items()}
    description: Description = {"command": build.__name__}
    if "thesaurus" in options or options.get("concepts"):
        description["thesaurus"] = _thesaurus_version(options.pop("thesaurus", None))
    if "index" in options:
        description["index"] = _index_version(options.pop("index"))
    description["model"] = [_model_version(options.pop(name)) for name in list(options) if name.endswith("model")]
    if any(isinstance(value, Iterator) for value in options.values()):  # used up by now
        return None
    return description | {"options": {name: _as_text(value) for name, value in options.items()}}


def _as_text(value: object) -> str:
    if isinstance(value, set | frozenset):
        return ascii(sorted(map(ascii, value)))
    return ascii(tuple(value) if isinstance(value, list) else value)


def _model_version(model: ModelSource) -> str:
    """A manifest holds the checksum of its arrays."""
    import orjson
    import xxhash

    from lexrubric.models.folder import MANIFEST, SHIPPED

    if model is not None and not isinstance(model, str | os.PathLike):
        manifests = [orjson.dumps([model.stored.name, model.stored.manifest], str)]
    else:
        paths = sorted(SHIPPED.glob(f"*/{MANIFEST}")) if is_shipped(model) else Path(model or "").glob(MANIFEST)
        manifests = [path.read_bytes() for path in paths]
    return xxhash.xxh3_128_hexdigest(b"".join(manifests))


def _thesaurus_version(thesaurus: ThesaurusSource) -> str | None:
    import xxhash

    from lexrubric.readers.sources.stamps import stamp
    from lexrubric.thesaurus.packed import pack
    from lexrubric.thesaurus.store import thesaurus_folder

    if thesaurus is None or isinstance(thesaurus, str | os.PathLike):
        return stamp(os.fspath(path) for path in (thesaurus, *sorted(thesaurus_folder().glob("*.zip"))) if path)
    return xxhash.xxh3_128_hexdigest(pack(thesaurus))


def _index_version(index: "str | os.PathLike[str] | Index") -> list[str]:
    """Every change to an index renames a segment."""
    from lexrubric.precedents.catalogue import catalogue, listed_segments

    folder = Path(index) if isinstance(index, str | os.PathLike) else index.folder
    with catalogue(folder) as database:
        return [ascii(folder.absolute().name), *(segment.name for segment in listed_segments(database))]
