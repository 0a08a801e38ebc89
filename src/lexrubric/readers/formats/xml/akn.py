"""Akoma Ntoso 2 and 3, including AKN4EU."""

from copy import copy
from functools import lru_cache
from itertools import takewhile

from lexrubric.document import Document
from lexrubric.readers.formats.trees import Element, drop, first, line_of, take_notes, text_of, unwrap
from lexrubric.readers.formats.xml.dating import own_date_among
from lexrubric.readers.formats.xml.inline import settle_inline
from lexrubric.readers.metadata.act_date import own_date
from lexrubric.readers.metadata.identifiers import identifier_in
from lexrubric.readers.metadata.title import joined_title

_INLINE_NAMES = (
    "ref span i b u a sup sub inline date term def ins mod quotedText abbr mref rref rmod mmod time person "
    "organization concept object event location process role quantity entity party judge lawyer argument "
    "neutralCitation courtType docType docNumber docDate docStage docStatus docTitle docProponent docPurpose "
    "docIntroducer docAuthority docCommittee docJurisdiction docketNumber legislature session shortTitle "
    "affectedDocument relatedDocument placeholder omissis remark change decoration outcome vote marker noteRef "
    "fillIn opinion recordedTime embeddedText extractText"
)


def read_akn(root: Element, data: bytes) -> Document:
    space = root.tag[: root.tag.find("}") + 1]
    work = first(root, "FRBRWork")
    stated = {} if work is None else {child.tag.removeprefix(space): child for child in reversed(work)}
    identifier = None if work is None else identifier_in(*(child.get("value", "") for child in work))
    name = stated["FRBRname"].get("value", "") if "FRBRname" in stated else ""
    # National publishers put Dublin Core into `proprietary`.
    meta = root.find(f"*/{space}meta")
    name = (name if " " in name else "") or line_of(None if meta is None else first(meta, "title"))
    citation = line_of(None if meta is None else first(meta, "cite")) or None  # as Find Case Law states it
    dates = () if work is None else work.iterfind(f"{space}FRBRdate")
    date = own_date_among((date.get("name", ""), date.get("date")) for date in dates)
    drop(root, f"{space}meta", f"{space}toc")
    tags = [f"{space}{name}" for name in ("del", "sup", "noteRef", "eol", "eop")]
    settle_inline(root, data, tags, [f"{space}inline"])
    front = [
        part for part in root.iterfind("*/*") if part.tag.removeprefix(space) in ("coverPage", "preface", "header")
    ]
    marked = _marked_title(front, space)
    unwrap(root, *_inline(space))
    notes = take_notes(root, f"{space}authorialNote")
    text = "\n".join([text_of(root), *notes])
    if root.find(f"{space}judgment") is not None:
        return Document(text, name or marked, date=date, identifier=identifier, citation=citation)
    # The metadata may give only the day on which the act was published, or the file made.
    date = own_date(title := marked or name, text) or date
    return Document(text, title, date=date, identifier=identifier, citation=citation)


def _marked_title(front: list[Element], space: str) -> str:
    """UK acts give a summary as their long title, so a short title comes first."""
    for tag in ("docTitle", "shortTitle", "longTitle"):
        for part in front:
            if (found := next(part.iter(space + tag), None)) is not None:
                holder = next(found.iterancestors(f"{space}longTitle"), found)
                lines = holder if holder.find(f"{space}p") is not None else _lines_of_title(holder, space)
                if title := joined_title(_line(line, space) for line in lines):
                    return title
    return ""


def _lines_of_title(marked: Element, space: str) -> list[Element]:
    """The mark may cover only the act's name or only its subject, or come again on the next line."""
    if (line := marked.getparent()).tag != f"{space}p":
        return [marked]
    if (marked.text or "")[:1].islower() or marked.find(f"../{space}docPurpose") is not None:
        return [line]
    below = (other.find(marked.tag) for other in line.itersiblings())
    return [marked, *takewhile(lambda more: more is not None and (more.text or "")[:1].islower(), below)]


def _line(element: Element, space: str) -> str:
    element = copy(element)
    drop(element, f"{space}authorialNote")
    unwrap(element, *_inline(space))
    return line_of(element)


@lru_cache(maxsize=8)
def _inline(space: str) -> list[str]:
    return [space + name for name in _INLINE_NAMES.split()]
