"""Word documents: the body with its tables, then the footnotes.

Headers, comments, and text that is deleted, struck out or hidden are left out.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from urllib.parse import unquote

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.decoding import decode
from lexrubric.readers.formats.markup import part_tree
from lexrubric.readers.formats.office.lines import BOX, BOX_END, tidy_lines
from lexrubric.readers.formats.office.package import Package
from lexrubric.readers.formats.office.pictures import with_scans_read
from lexrubric.readers.formats.trees import Element, anywhere, drop, local_name, remove
from lexrubric.readers.formats.typography.superscripts import raised
from lexrubric.readers.formats.typography.symbols import symbol
from lexrubric.readers.metadata.title import MASTHEAD_LINES, joined_title
from lexrubric.readers.sources import sniffing

# `Fallback` repeats a text box for old readers, `tabs` holds tab stops, and `rt` is a reading aid above a word.
_LEFT_OUT = anywhere(["del", "moveFrom", "Fallback", "tabs", "rt", "rPrChange", "pPrChange", "hdr", "ftr"])
_LEFT_OUT_IN_2003 = ("Word.Comment", "Word.Deletion")  # kinds of `annotation` in the XML of Word 2003
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "  ", "ptab": "  ", "noBreakHyphen": "-"}
_CHARACTERS |= {"box-start": BOX, "box-end": BOX_END}
_TEXT = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}t"
_HIDING = ("vanish", "strike", "dstrike")
_RAISING = ("vertAlign", "position")
_OFF = ("0", "false", "off")
_RAISED_HALF_POINTS = 5  # text is moved up by less to align it
# The Title style, whose id Word translates and strips of accents; then the Commission's styles for proposals.
_TITLE_STYLES = {"Title", "Titel", "Titre", "Titolo", "Ttulo", "Tytu", "Nzev", "Statut", "Typedudocument", "Titreobjet"}

Look = dict[str, bool]  # for each property that hides or raises text, whether it is on


def parse_docx(data: bytes) -> Document:
    return _read_package(Package(data), 0)


def _read_package(package: Package, depth: int) -> Document:
    main = min(name for name in package.names if re.fullmatch(sniffing.WORD_BODY, name))
    parts = filter(None, map(package.read, (main, "word/footnotes.xml", "word/endnotes.xml")))
    styles = package.read("word/styles.xml")
    matter = any(word in styles for word in (b"vanish", b"strike", b"superscript"))

    def embedded(id: str) -> str:
        links = part_tree(package.read(f"word/_rels/{posixpath.basename(main)}.rels") or b"<none/>")
        target = next((link.get("Target", "") for link in links if link.get("Id") == id), "")
        name = posixpath.normpath(posixpath.join("/word", unquote(target))).lstrip("/")
        return _embedded_text(package.read(name), package, depth)

    document = read_word(list(map(part_tree, parts)), part_tree(styles) if matter else None, embedded)
    return with_scans_read(document, package.pictures())


def read_word(
    roots: Sequence[Element], styles: Element | None, embedded: Callable[[str], str] | None = None
) -> Document:
    """`embedded` gives the text of a part that the document takes in by its id (an `altChunk`)."""
    looks = {} if styles is None else _style_looks(styles)
    pieces = []
    struck_notes: set[tuple[str, str]] = set()  # those whose marks in the body are struck out or hidden
    for root in roots:
        drop(root, *_LEFT_OUT)
        remove(
            root, (note for note in root if struck_notes and (local_name(note), _attribute(note, "id")) in struck_notes)
        )
        remove(root, (note for note in root.iter("{*}annotation") if _attribute(note, "type") in _LEFT_OUT_IN_2003))
        for symbol_element in list(root.iter("{*}sym")):
            _spell(symbol_element)
        struck_notes |= _apply_looks(root, looks)
        for box in list(root.iter("{*}txbxContent", "{*}footnote")):  # Word 2003 keeps a footnote in its sentence
            box.insert(0, box.makeelement("box-start"))
            box.append(box.makeelement("box-end"))
        for prompt in list(root.iter("{*}showingPlcHdr")):  # "Click here to enter a date."
            prompt.getparent().getparent().clear()
        for element in root.iter(*anywhere(["t", "altChunk", *_CHARACTERS])):
            if (tag := element.tag) == _TEXT:
                pieces.append(element.text or "")
            elif (name := tag.rpartition("}")[2]) == "altChunk":
                pieces.append(f"\n{embedded(_attribute(element, 'id')) if embedded else ''}\n")
            else:
                pieces.append(_CHARACTERS.get(name) or element.text or "")
    return Document(tidy_lines("".join(pieces)), _styled_title(roots[0]) if roots else "")


def _attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else next((value for key, value in element.items() if key.endswith(name)), "")


def _spell(element: Element) -> None:
    code = _attribute(element, "char")
    element.tag = "t"
    element.text = symbol(_attribute(element, "font"), int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else ""


def _look(properties: Iterable[Element]) -> Look:
    look = {}
    for element in properties:
        if (name := local_name(element)) in _HIDING:
            look[name] = _attribute(element) not in _OFF
        elif name == "vertAlign":
            look[name] = _attribute(element) == "superscript"
        elif name == "position":
            look[name] = (height := _attribute(element)).isdecimal() and int(height) >= _RAISED_HALF_POINTS
    return look


def _style_looks(styles: Element) -> dict[str, Look]:
    """The styles that say anything about hiding or raising, by their ids."""
    own = {_attribute(style, "styleId"): style for style in styles.iter("{*}style")}
    marked = {
        _attribute(holder.getparent(), "styleId"): _look(holder)
        for holder in (element.getparent() for element in styles.iter(*anywhere(_HIDING + _RAISING)))
    }
    parents = {id: _attribute(style.find("{*}basedOn")) for id, style in own.items()}
    looks = {}
    for id in own:
        look: Look = {}
        at = id
        for _ in range(limits.STYLE_DEPTH):
            look = marked.get(at, {}) | look
            if not (at := parents.get(at, "")):
                break
        if look:
            looks[id] = look
    return looks


def _apply_looks(root: Element, looks: dict[str, Look]) -> set[tuple[str, str]]:
    """Empty the runs that are hidden or struck out, and mark those that are raised. Returns the emptied ones' notes."""
    runs: dict[Element, None] = {}
    for element in root.iter(*anywhere([*_HIDING, *_RAISING, *(("rStyle", "pStyle") if looks else ())])):
        name, holder = local_name(element), element.getparent().getparent()
        if holder is not None and (name not in ("rStyle", "pStyle") or _attribute(element) in looks):
            # Properties of a paragraph's end mark have no run below their holder, and so change nothing.
            runs.update(dict.fromkeys(holder.iter("{*}r") if name == "pStyle" or local_name(holder) == "r" else ()))
    styled: dict[Element, Look] = {}
    notes = set()
    for run in runs:
        paragraph = next(run.iterancestors("{*}p"), run)
        if paragraph not in styled:
            styled[paragraph] = looks.get(_attribute(paragraph.find("{*}pPr/{*}pStyle")), {})
        own = _look(run.iterfind("{*}rPr/*"))
        look = styled[paragraph] | looks.get(_attribute(run.find("{*}rPr/{*}rStyle")), {}) | own
        if any(map(look.get, _HIDING)):
            for mark in run.iter("{*}footnoteReference", "{*}endnoteReference"):
                notes.add((local_name(mark).removesuffix("Reference"), _attribute(mark, "id")))
            run[:] = [part for part in run if local_name(part) not in ("t", "noBreakHyphen")]
        elif any(map(look.get, _RAISING)):
            for text in run.iterfind("{*}t"):
                text.text = raised(text.text or "")
    return notes


def _embedded_text(data: bytes, package: Package, depth: int) -> str:
    """Programs that generate Word files often leave the body as HTML or RTF, for Word to convert when it opens them."""
    from lexrubric.readers.formats.html import reader as html
    from lexrubric.readers.formats.office import rtf

    if not data or depth == limits.NESTING:
        raise InputError("a part that it embeds is missing. Open it in Word and save it again.", code="damaged")
    format = sniffing.binary_format(data[: sniffing.HEAD_BYTES])
    if format == "zip":
        return _read_package(Package(data, package.allowance), depth + 1).text
    if format == "rtf":
        return rtf.parse_rtf(data).text
    text = decode(data)
    format = sniffing.text_format(text[: sniffing.HEAD_BYTES], "")
    if format == "xml" and "wordprocessingml" in text[: sniffing.HEAD_BYTES]:
        return read_word(list(part_tree(data).iter("{*}body")), None).text
    if format in ("mhtml", "mail"):
        return html.fragment_text(html.page_in_mhtml(data))
    return html.fragment_text(data) if format in ("html", "xml") or sniffing.is_html_fragment(text) else text


def _styled_title(root: Element) -> str:
    lines: list[str] = []
    for paragraph in islice(root.iter("{*}p"), MASTHEAD_LINES + 1):
        style = paragraph.find("{*}pPr/{*}pStyle")
        text = "".join("  " if local_name(run) != "t" else run.text or "" for run in paragraph.iter("{*}t", "{*}br"))
        if style is not None and _TITLE_STYLES.intersection(style.values()):
            lines.append(tidy_lines(text))
        elif lines and text:
            break
    return joined_title(lines)
