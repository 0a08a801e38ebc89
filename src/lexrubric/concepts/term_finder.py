"""A model that has seen no documents, and finds the terms of a user's vocabulary."""

from contextlib import suppress
from dataclasses import replace

import orjson
import xxhash

from lexrubric import __version__, models
from lexrubric.caching import kept
from lexrubric.concepts.engine import Engine
from lexrubric.errors import LexrubricError
from lexrubric.thesaurus import Thesaurus
from lexrubric.thesaurus.store import stored_path

_WORTH_KEEPING = 20_000  # concepts; with fewer, making the model takes well under a second


@kept(4)
def term_finder(thesaurus: Thesaurus) -> Engine:
    """That of a large vocabulary is kept in the data folder until the vocabulary changes."""
    if len(thesaurus.concepts) < _WORTH_KEEPING:
        return Engine(_made(thesaurus))
    folder = stored_path(thesaurus.name).with_suffix(".terms")
    content = orjson.dumps([__version__, thesaurus.version, *thesaurus.concepts.values()], default=dict)
    origin = xxhash.xxh3_128_hexdigest(content)
    with suppress(LexrubricError):
        if (stored := models.load(folder)).manifest.get("made_from") == origin:
            return Engine(stored)
    stored = _made(thesaurus)
    with suppress(LexrubricError):  # a folder that is locked or cannot be written costs only time
        models.save(replace(stored, manifest={**stored.manifest, "made_from": origin}), folder)
    return Engine(stored)


def _made(thesaurus: Thesaurus) -> models.StoredModel:
    from lexrubric.concepts.training import train

    return train([], thesaurus)
