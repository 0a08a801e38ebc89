"""The model folder on disk: a JSON manifest, and arrays that load by memory map. Nothing in it is code."""

from lexrubric.models.folder import SHIPPED, Arrays, StoredModel, load, prefixed, under
from lexrubric.models.manifest import Manifest
from lexrubric.models.saving import check_destination, save, saving

__all__ = [
    "SHIPPED",
    "Arrays",
    "Manifest",
    "StoredModel",
    "check_destination",
    "load",
    "prefixed",
    "save",
    "saving",
    "under",
]
