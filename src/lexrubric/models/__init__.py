"""The model folder on disk: a JSON manifest, and arrays that load by memory map. Nothing in it is code."""

from lexrubric.models.folder import SHIPPED, StoredModel, check_destination, load, save

__all__ = ["SHIPPED", "StoredModel", "check_destination", "load", "save"]
