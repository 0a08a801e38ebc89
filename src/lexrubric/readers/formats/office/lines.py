"""The last step for the text of every word processor's file."""

import re

from lexrubric.readers.formats.typography.line_numbers import prose_without_line_numbers
from lexrubric.readers.formats.typography.spacing import closed_up, with_plain_spaces
from lexrubric.readers.formats.typography.superscripts import with_superscripts

# A reader puts these around a text box. Unicode sets them aside for a program's own use, so no document has them.
BOX, BOX_END = "\ufdd2", "\ufdd3"
_BOXED = f"{BOX}([^{BOX}{BOX_END}]*+){BOX_END}"


def tidy_lines(text: str) -> str:
    """With single spaces and no empty lines."""
    if BOX in text or BOX_END in text:
        text = _with_boxes_set_apart(text)
    text = closed_up(with_superscripts(with_plain_spaces(text))).replace("\t", " ").replace("\r", " ")
    lines = (" ".join(line.split()) if "  " in line else line.strip() for line in text.split("\n"))
    return prose_without_line_numbers("\n".join(filter(None, lines)))


def _with_boxes_set_apart(text: str) -> str:
    """A box may be anchored in the middle of a sentence, so its text waits for the end of that paragraph."""
    pieces: list[str] = []
    waiting: list[str] = []
    line_has_started = False
    for at, piece in enumerate(re.split(_BOXED, f"{text}\n")):
        if at % 2:
            (waiting if line_has_started else pieces).append(f"\n{piece}\n")
        elif "\n" in piece:
            end_of_line, _, rest = piece.partition("\n")
            pieces += [end_of_line, *waiting, "\n", rest]
            waiting, line_has_started = [], bool(rest.rpartition("\n")[2].strip())
        else:
            pieces.append(piece)
            line_has_started |= bool(piece.strip())
    return "".join(pieces).replace(BOX, "\n").replace(BOX_END, "\n")
