"""What a model says about itself, in `manifest.json`."""

from typing import Any, NotRequired, TypedDict


class Saved(TypedDict):
    on: str  # the date
    by: str  # the release


class Manifest(TypedDict):
    """The entries of every model. Each engine declares its own in a subclass."""

    task: str  # "concepts" or "catchphrases"
    engine: str
    languages: list[str]
    training: NotRequired[dict[str, Any]]  # what it learned from, and whose data that was
    settings: NotRequired[dict[str, Any]]
    scores: NotRequired[dict[str, Any]]
    # Saving adds these.
    lexrubric_format: NotRequired[int]
    saved: NotRequired[Saved]
    checksum: NotRequired[str]
