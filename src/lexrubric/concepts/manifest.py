"""What a model of the default engine says about itself."""

from typing import Any, NotRequired, TypedDict

from lexrubric.models import Manifest


class StageEntry(TypedDict):
    signals: list[str]  # the inputs of its re-ranker, in order
    traits: list[str]  # the columns of its array `traits`
    constants: dict[str, Any]
    threshold: float  # the best cut-off on its held-out documents


class ConceptManifest(Manifest):
    concepts: list[str]  # ids; everything else names a concept by its position here
    thesaurus: dict[str, str]  # name and version
    replacements: dict[str, str]  # retired id: current id
    threshold: float
    analyzer: NotRequired[dict[str, Any]]
    stages: list[StageEntry] | int  # the first release stored only their number
    routes: NotRequired[dict[str, list[int]]]  # for each kind of document, the stages that it goes through
