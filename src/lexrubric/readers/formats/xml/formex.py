"""Formex 4, the XML of the Official Journal: acts, annexes, consolidated texts and judgments."""

from collections.abc import Sequence

from lxml import etree

from lexrubric.document import Document
from lexrubric.readers.formats.markup import decoded_tree
from lexrubric.readers.formats.trees import Element, drop, line_of, mark_raised, remove, take_notes, text_of, unwrap
from lexrubric.readers.metadata.dates import stated_date
from lexrubric.readers.metadata.title import joined_title

_INLINE = ("HT", "DATE", "QUOT.START", "QUOT.END", "REF.DOC.OJ", "REF.DOC", "FT", "LINK", "NO.CASE", "NO.ECLI")
_INLINE_IN_CASE_LAW = ("REF.DOC.ECR", "REF.NP.ECR", "IE", "ADDR", "EXPONENT", "IND", "FORMULA", "EXPR", "ANONYMOUS")
_METADATA = ("BIB.INSTANCE", "FAM.COMP", "INFO.CONSLEG", "INFO.PROD", "GR.CORRIG", "BIB.JUDGMENT", "BIB.ORDER")
_CASE_METADATA = ("BIB.OPINION", "BIB.CONCLUSION", "BIB.CASE", "CURR.TITLE", "BIB.DOC", "PUBLICATION.REF")


def is_formex(root: Element) -> bool:
    if root.tag in ("ACT", "CONS.ACT", "CONS.DOC"):
        return True
    return len(root) > 0 and root[0].tag.startswith("BIB.")


def text_in_force(data: bytes) -> Element:
    """A consolidated text keeps what was repealed, between two processing instructions."""
    root = decoded_tree(data, instructions=True)
    for opening in root.xpath("//processing-instruction('CLG.MDFO')"):
        if opening.get("ACTION") == "DELETED" and (parent := opening.getparent()) is not None:
            repealed: list[Element] = []
            for node in opening.itersiblings():
                if node.get("IDREF", "") == opening.get("ID"):
                    opening.tail = None
                    for gone in repealed:
                        parent.remove(gone)
                    break
                repealed.append(node)
    etree.strip_tags(root, etree.ProcessingInstruction)
    return root


def read_formex(roots: Sequence[Element]) -> Document:
    """The act comes first, then its annexes."""
    act = next(roots[0].iterchildren("CONS.DOC"), roots[0])
    about = act.find("FAM.COMP/BIB.DATA")  # in a consolidated text, the original act
    if about is None:
        about = act[0] if len(act) else act
    date = about.find("DATE")
    date = None if date is None else stated_date(date.get("ISO"))
    ecli = about.find("NO.ECLI")
    identifier = (None if ecli is None else ecli.get("ECLI")) or about.findtext("NO.CELEX")
    texts, notes = [], []
    for root in roots:
        drop(root, *_METADATA, *_CASE_METADATA)
        for mark in root.iter("QUOT.START", "QUOT.END"):
            mark.text = chr(int(mark.get("CODE") or "22", 16))  # the code point of the quotation mark
        highlights = list(root.iter("HT"))
        mark_raised([*root.iter("EXPONENT"), *(text for text in highlights if text.get("TYPE") == "SUP")])
        remove(root, (text for text in highlights if text.get("TYPE") == "STROKE"))
        unwrap(root, *_INLINE, *_INLINE_IN_CASE_LAW)
        notes += take_notes(root, "NOTE")
        texts.append(text_of(root))
    title = joined_title(map(line_of, act.findall("TITLE/TI/P") + act.findall("TITLE/STI/P")))
    return Document("\n".join(texts + notes), title, date=date, identifier=identifier and identifier.strip())
