"""The last step for the text of every word processor's file."""

from lexrubric.readers.formats.typography.spacing import closed_up
from lexrubric.readers.formats.typography.superscripts import with_superscripts


def tidy_lines(text: str) -> str:
    """With single spaces and no empty lines."""
    lines = closed_up(with_superscripts(text.replace("\xad", "").replace("\xa0", " "))).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
