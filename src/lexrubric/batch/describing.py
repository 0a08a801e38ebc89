"""What a task's results depend on, so that a batch is resumed only if none of it has changed."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexrubric.batch.stream import Description


def describe_task(command: str, options: Mapping[str, Any]) -> Description | None:
    """An option that names a model, a thesaurus or an index counts by what it names, and any other by its value."""
    options = dict(options)
    description: Description = {"command": command}
    if "thesaurus" in options or options.get("concepts"):
        description["thesaurus"] = _thesaurus_version(options.pop("thesaurus", None))
    if "index" in options:
        description["index"] = options.pop("index").version()
    description["model"] = [_model_version(options.pop(name)) for name in list(options) if name.endswith("model")]
    if any(isinstance(value, Iterator) for value in options.values()):  # the task has used it up
        return None
    return description | {"options": {name: _as_text(value) for name, value in options.items()}}


def _as_text(value: object) -> str:
    if isinstance(value, set | frozenset):
        return ascii(sorted(map(ascii, value)))
    return ascii(tuple(value) if isinstance(value, list) else value)


def _model_version(model: Any) -> str:
    """A checksum of the model's manifest, which in turn holds that of its arrays."""
    import orjson
    import xxhash

    from lexrubric.models.folder import MANIFEST, SHIPPED

    if model is not None and not isinstance(model, str | os.PathLike):
        manifests = [orjson.dumps([model.stored.name, model.stored.manifest], str)]
    else:
        own = [] if model is None else list(Path(model).glob(MANIFEST))
        manifests = [path.read_bytes() for path in own or sorted(SHIPPED.glob(f"*/{MANIFEST}"))]
    return xxhash.xxh3_128_hexdigest(b"".join(manifests))


def _thesaurus_version(thesaurus: Any) -> str | None:
    import xxhash

    from lexrubric.readers.sources.stamps import stamp
    from lexrubric.thesaurus.packed import pack
    from lexrubric.thesaurus.store import thesaurus_folder

    if thesaurus is None or isinstance(thesaurus, str | os.PathLike):
        return stamp(os.fspath(path) for path in (thesaurus, *sorted(thesaurus_folder().glob("*.zip"))) if path)
    return xxhash.xxh3_128_hexdigest(pack(thesaurus))
