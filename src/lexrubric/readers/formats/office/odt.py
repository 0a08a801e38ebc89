"""OpenDocument text: the body, then the footnotes. Comments and deleted, struck-out or hidden text are left out."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lexrubric.document import Document
from lexrubric.readers import limits
from lexrubric.readers.formats.markup import part_tree
from lexrubric.readers.formats.office.lines import BOX, BOX_END, tidy_lines
from lexrubric.readers.formats.office.package import Package
from lexrubric.readers.formats.office.pictures import with_scans_read
from lexrubric.readers.formats.trees import Element, anywhere, drop, first, local_name
from lexrubric.readers.formats.typography.superscripts import raised
from lexrubric.readers.metadata.title import MASTHEAD_LINES, joined_title

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_LEFT_OUT = anywhere(["tracked-changes", "annotation", "note-citation", "binary-data", "desc", "table-of-content"])
_LEFT_OUT += [
    *anywhere(["ruby-text", "placeholder"]),
    "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title",
]
_CHARACTERS = {"line-break": "\n", "tab": "  "}
_BOXES = ("frame", "custom-shape", "rect")
_IS_HIDDEN = f"{_TEXT}is-hidden"
_WIDEST_GAP = 10  # spaces


class _Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    raised: bool = False


def parse_odt(data: bytes) -> Document:
    package = Package(data)
    styles = package.read("styles.xml")
    content = package.read("content.xml")
    document = read_odt(part_tree(content), part_tree(styles) if styles else None)
    return with_scans_read(document, package.pictures(order=content))


def read_odt(root: Element, named_styles: Element | None = None) -> Document:
    if (body := first(root, "body")) is None:
        return Document("")
    deletions = {change.getparent().get(f"{_TEXT}id") for change in body.iter(f"{_TEXT}deletion")}
    drop(body, *_LEFT_OUT)
    styles = [*(() if named_styles is None else named_styles.iterfind(f"{{*}}styles/{_STYLE}style"))]
    reader = _Reader([*styles, *root.iterfind(f"*/{_STYLE}style")], deletions)
    text = reader.text_in(body, _Look())
    text = tidy_lines("\n".join([text, *reader.notes]))
    front = islice(body.iter(f"{_TEXT}p", f"{_TEXT}h"), MASTHEAD_LINES + 1)
    titled = (line for line in front if "Title" in reader.lineage(line.get(f"{_TEXT}style-name", "")))
    return Document(text, joined_title(tidy_lines(reader.text_in(line, _Look())) for line in titled))


class _Reader:
    def __init__(self, styles: Iterable[Element], deletions: set[str]) -> None:
        self._styles = {style.get(f"{_STYLE}name"): style for style in styles}
        self._changes: dict[str, dict[str, bool]] = {}
        self._deletions = deletions
        self._in_deletions: set[str] = set()  # deleted text may be left in its place, between two marks
        self.notes: list[str] = []

    def lineage(self, name: str) -> Iterator[str]:
        """Formatting text by hand gives it a style of its own, whose parent is the named one."""
        for _ in range(limits.STYLE_DEPTH):
            yield name
            if name not in self._styles or not (name := self._styles[name].get(f"{_STYLE}parent-style-name")):
                return

    def _changed(self, look: _Look, style: str) -> _Look:
        if style not in self._changes:
            changes = self._changes.setdefault(style, {})
            for name in filter(self._styles.__contains__, self.lineage(style)):
                if (properties := self._styles[name].find(f"{_STYLE}text-properties")) is None:
                    continue
                if display := properties.get(f"{_TEXT}display"):
                    changes.setdefault("hidden", display == "none")
                if line := properties.get(f"{_STYLE}text-line-through-style"):
                    changes.setdefault("struck", line != "none")
                if position := properties.get(f"{_STYLE}text-position"):
                    changes.setdefault("raised", not position.startswith(("sub", "-", "0")))
        return look._replace(**self._changes[style]) if self._changes[style] else look

    def text_in(self, element: Element, look: _Look) -> str:
        name = local_name(element)
        if name == "s":
            count = element.get(f"{_TEXT}c", "1")
            return " " * min(int(count), _WIDEST_GAP) if count.isdecimal() else " "
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name in ("change-start", "change-end") and (change := element.get(f"{_TEXT}change-id")) in self._deletions:
            (self._in_deletions.add if name == "change-start" else self._in_deletions.discard)(change)
        if (name == "section" and element.get(f"{_TEXT}display") == "none") or element.get(_IS_HIDDEN) == "true":
            return ""
        is_paragraph = name in ("p", "h")
        if name == "p" and len(element) and element.find(f"{_TEXT}hidden-paragraph[@{_IS_HIDDEN}='true']") is not None:
            return ""
        look = self._changed(_Look() if is_paragraph else look, element.get(f"{_TEXT}style-name", ""))
        pieces = [self._shown(element.text, look)]
        for child in element:
            pieces += [self.text_in(child, look), self._shown(child.tail, look)]
        text = "".join(pieces)
        if name == "note":
            self.notes += [] if look.hidden or look.struck else [text.replace("\n", " ")]
            return ""
        if name in _BOXES:
            return f"{BOX}{text}{BOX_END}"
        return f"\n{text}\n" if is_paragraph else text

    def _shown(self, text: str | None, look: _Look) -> str:
        if not text or look.hidden or look.struck or self._in_deletions:
            return ""
        text = text.replace("\n", " ")
        return raised(text) if look.raised else text
