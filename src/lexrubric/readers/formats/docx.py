"""Word documents: the body with its tables, then the footnotes. Headers, comments and deleted text are left out."""

from collections.abc import Sequence
from itertools import islice

from lexrubric.document import Document
from lexrubric.readers.formats.trees import Element, anywhere, drop, local_name, xml_tree
from lexrubric.readers.metadata.title import MASTHEAD_LINES, joined_title

# `Fallback` repeats a text box for old readers; `tabs` holds tab stops, not tabs.
_LEFT_OUT = anywhere(["del", "moveFrom", "Fallback", "tabs"])
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# The Title style, whose id Word translates and strips of accents; then the Commission's styles for proposals.
_TITLE_STYLES = {"Title", "Titel", "Titre", "Titolo", "Ttulo", "Tytu", "Nzev", "Statut", "Typedudocument", "Titreobjet"}


def parse_docx(*parts: bytes) -> Document:
    return read_word([xml_tree(part) for part in parts])


def read_word(roots: Sequence[Element]) -> Document:
    pieces = []
    for root in roots:
        drop(root, *_LEFT_OUT)
        for element in root.iter(*anywhere(["t", *_CHARACTERS])):
            pieces.append(_CHARACTERS.get(local_name(element)) or element.text or "")
    lines = (" ".join(line.split()) for line in "".join(pieces).replace("\xad", "").split("\n"))
    return Document("\n".join(filter(None, lines)), _styled_title(roots[0]) if roots else "")


def _styled_title(root: Element) -> str:
    lines: list[str] = []
    for paragraph in islice(root.iter("{*}p"), MASTHEAD_LINES + 1):
        style = paragraph.find("{*}pPr/{*}pStyle")
        text = "".join(" " if local_name(run) == "br" else run.text or "" for run in paragraph.iter("{*}t", "{*}br"))
        if style is not None and _TITLE_STYLES.intersection(style.values()):
            lines.append(text)
        elif lines and text:
            break
    return joined_title(lines)
