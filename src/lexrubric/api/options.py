"""Moved to `lexrubric.batch.options`."""

from lexrubric.batch.options import several

__all__ = ["several"]
