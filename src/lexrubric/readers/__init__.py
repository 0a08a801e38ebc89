"""From files, folders and corpora to documents."""

from lexrubric.readers.inputs import Input, read_inputs

__all__ = ["Input", "read_inputs"]
