"""The model folder on disk: a JSON manifest, and arrays that load by memory map. Nothing in it is code."""

from lexrubric.models.folder import SHIPPED, Arrays, StoredModel, check_destination, load, prefixed, save, under

__all__ = ["SHIPPED", "Arrays", "StoredModel", "check_destination", "load", "prefixed", "save", "under"]
