"""What is particular to EUR-Lex's HTML, in each of its generations."""

import re
from itertools import islice

from lexrubric.errors import InputError
from lexrubric.readers.formats.trees import Element, line_of
from lexrubric.readers.metadata.title import joined_title

_TITLE_CLASSES = {"doc-ti", "oj-doc-ti", "title-doc-first", "title-doc-last"}
_PROPOSAL_CLASSES = {"Statut", "Typedudocument_cp", "Titreobjet_cp", "Typedudocument", "Titreobjet"}
_JOURNAL_HEADER = re.compile(r"(?:oj-)?hd-(?:date|lg|ti|oj|coll|uniq)$")
_FRONT_PARAGRAPHS = 40


def act_in(root: Element, data: bytes, tab_title: str, meta: dict[str, str]) -> Element | None:
    """The element that holds the act, without EUR-Lex's additions. None if the page is from another site."""
    is_portal = "wt.z_docid" in meta or (
        tab_title.startswith("EUR-Lex") and "dc.title" not in meta and "wt.cg_n" in meta
    )
    content = root
    if is_portal or tab_title.startswith("EUR-Lex") or tab_title.endswith("EUR-Lex"):
        found = root.xpath("(//div[@id='TexteOnly'])[1]") or root.xpath(
            "(//div[@id='document1' or @id='textTabContent'])[1]"
        )
        if not found and is_portal:
            raise InputError(
                "a EUR-Lex page with only metadata, and no legal text. Save the page of its Text tab.",
                code="only-metadata",
            )
        if not found:
            return None
        content = found[0]
        for link in content.xpath("a[@class='linkToTop'] | */a[@class='linkToTop'] | */*/a[@class='linkToTop']"):
            link.clear()
    front = list(islice(content.iter("p"), _FRONT_PARAGRAPHS))
    header = [p for p in front if _JOURNAL_HEADER.match(p.get("class", ""))]
    for paragraph in header:
        paragraph.clear()
    consolidated = bool(front) and _drop_consolidation_notice(front[0])
    return content if header or consolidated or content is not root or b"CONVEX" in data[:1000] else None


def _drop_consolidation_notice(reference: Element) -> bool:
    """A consolidated text opens with its reference, a disclaimer and the amending acts, between two rules."""
    if not re.match(r"\d{4,5}[A-Z]{1,2}\d{4}\S* — [A-Z]{2} — ", line_of(reference)):
        return False
    notice, rules = [reference], 0
    for element in islice(reference.itersiblings(), 30):
        notice.append(element)
        if (rules := rules + (element.tag == "hr")) == 2:
            break
    for element in notice if rules == 2 else notice[:3:2]:
        element.clear()
    return True


def marked_title(content: Element) -> str:
    lines: list[str] = []
    for paragraph in islice(content.iter("p"), 10 * _FRONT_PARAGRAPHS):
        name = paragraph.get("class", "")
        if name in _TITLE_CLASSES or name in _PROPOSAL_CLASSES:
            lines.append(without_markers(line_of(paragraph)))
        elif lines or name in ("ti-art", "oj-ti-art", "oj-normal", "normal"):
            break
    return joined_title(lines)


def stated_title(meta: dict[str, str]) -> str:
    if meta.get("dc.title", "").startswith("EUR-Lex"):
        return meta.get("dc.description", "")
    return meta.get("wt.z_doctitle", "").partition("#")[0]


def without_markers(text: str) -> str:
    """Without the arrows (▼B, ►M2 ... ◄) by which a consolidated text shows where each amendment stands."""
    if "▼" not in text and "►" not in text and "◄" not in text:
        return text
    # One pattern for each arrow, since `re` is far quicker when a pattern starts with a fixed character.
    for arrow in "▼►":
        text = re.sub(rf"{arrow} ?(?:[A-Z]\d*\b(?: —{{3,}})?)?\s*", "", text)
    return re.sub("◄ ?", "", text.replace(" ◄", "")).strip()


def case_number(data: bytes) -> str | None:
    """The Court's pages give their CELEX number only in the anchors of their footnotes."""
    match = re.search(rb"ECR_(6\d{4}[A-Z]{2}\d{4})_", data[:10_000])
    return match[1].decode() if match else None
