"""The legislation that a text cites. To add a legal system, write its `mentions` function and list it in `merging`."""

from lexrubric.citations.legislation.merging import find_legislation

__all__ = ["find_legislation"]
