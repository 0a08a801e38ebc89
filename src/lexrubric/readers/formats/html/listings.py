"""Telling a portal's list of acts or judgments, such as a page of search results, from a legal text."""

import re
from collections import Counter, defaultdict
from itertools import islice

from lxml import etree

from lexrubric.errors import InputError
from lexrubric.readers.formats.trees import Element
from lexrubric.readers.metadata.title import find_title

_LINKS = etree.XPath(".//a[@href and not(starts-with(@href, '#'))]")
_WORDS = etree.XPath("normalize-space()")
_LENGTH = etree.XPath("string-length(normalize-space())")
_FEWEST_ENTRIES = 4
_LONGEST_ENTRY = 700  # characters on average, with a summary
_LONGEST_REST = 1500  # characters beside the entries: a heading, filters, and the site's own lines
_ENTRIES_SHARE = 0.5
_SAMPLE = 12
_CASE_OR_NUMBER = re.compile(r"\s(?:v|vs|c|gegen)\.?\s|\[\d{4}\]|\d/\d|\d{4}[/:-]\d|\b(?:19|20)\d\d\b")


def refuse_listing(content: Element) -> None:
    """A list is mostly short entries of one build, each of which links to a page and names a document."""
    if len(links := _LINKS(content)) < _FEWEST_ENTRIES:
        return
    whole = _LENGTH(content)
    by_build = defaultdict(list)
    for link in links:
        by_build[(link.get("class"), *(box.tag for box in islice(link.iterancestors(), 3)))].append(link)
    for alike in by_build.values():
        if len(alike) >= _FEWEST_ENTRIES and whole < len(alike) * _LONGEST_ENTRY + _LONGEST_REST:
            entries = _entries(alike)
            texts = [_words_of(entry) for entry in entries]
            listed = sum(map(len, texts))
            fills = listed > _ENTRIES_SHARE * whole and whole - listed < max(_LONGEST_REST, listed / 5)
            if fills and len(entries) >= _FEWEST_ENTRIES and _name_documents(entries) and not _is_act(content, texts):
                raise InputError(
                    f"a list of {len(entries)} documents, not a legal text. Save the page of each document.",
                    code="listing",
                )


def _entries(links: list[Element]) -> dict[Element, Element]:
    """The children of the element that holds the most entries, each with its first link."""
    paths = [[link, *link.iterancestors()] for link in links]
    branches = Counter(box.getparent() for box in {box for path in paths for box in path[:-1]})
    holder = branches.most_common(1)[0][0]
    return {path[path.index(holder) - 1]: path[0] for path in reversed(paths) if holder in path}


def _words_of(entry: Element) -> str:
    """In a list of definitions, an entry is a term with the description below it."""
    below = entry.getnext()
    return f"{_WORDS(entry)} {_WORDS(below)}" if below is not None and below.tag == "dd" else _WORDS(entry)


def _name_documents(entries: dict[Element, Element]) -> bool:
    """The link is an entry's heading or stands in a cell of its own, where a law's links stand amid its sentences."""
    named = 0
    for entry, link in (sample := list(islice(entries.items(), _SAMPLE))):
        words, name = _words_of(entry), _WORDS(link)
        stands_alone = words.startswith(name) or _WORDS(link.getparent()) == name
        is_provision = re.match(r"(?i)(?:art|§|sec|čl|\(?\d+[.)]?$)", name)
        if stands_alone and not is_provision:  # the link may be an abbreviation, with the title after it
            rest = words.removeprefix(name)[:250].lstrip(" :–-")
            named += bool(_CASE_OR_NUMBER.search(words[:250]) or find_title(name) or find_title(rest))
    return named >= 0.7 * len(sample)


def _is_act(content: Element, entries: list[str]) -> bool:
    """An act that repeals others lists them too, but below a title of its own, with a number or a year."""
    above = _WORDS(content)[:_LONGEST_REST].partition(entries[-1][:40])[0]
    heading = next(content.iter("h1", "h2"), None)
    title = find_title(above[:200] if heading is None else _WORDS(heading))
    return bool(re.search(r"\d", title) and title[:20] in above and re.search(r"\w{3}[.:] ?$|\w{3}\. ", above))
