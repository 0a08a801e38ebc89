"""Undoing what printing does to a text: running headers, hyphenation, and line breaks amid sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexrubric.document import Document
from lexrubric.readers.formats.typography.line_numbers import without_line_numbers
from lexrubric.readers.formats.typography.margin_letters import without_margin_letters
from lexrubric.readers.formats.typography.spacing import closed_up
from lexrubric.readers.formats.typography.superscripts import with_superscripts
from lexrubric.readers.metadata.title import find_title

_EDGE = 6  # lines at the top and at the bottom of a page that may be running
_LONGEST_RUNNING = 200  # characters
_LONGEST_NUMBERED = 70  # a line that goes for its page number alone
_SHORTEST_ANYWHERE = 15  # a shorter running line goes only at the very edge, since it may also be a heading
_PROSE_WORDS = 5  # in lower case
_PAGES_SHARE, _ENOUGH_PAGES = 0.3, 20  # a running line is on this share of the pages, or of so many in a long document
_IN_STEP = 0.6  # the share of its appearances that follow from the one before
_NUMBER = re.compile(r"\d{1,9}")
# The Official Journal's header is known by its look, since an act of one page has nothing to compare it with.
_JOURNAL = re.compile(
    r"(?=.*\b[LC] ?\d+ ?[AEI]?/\d+)(?=.*\b\d\d?\. ?\d\d?\. ?\d{2,4}\b)(?=.*\b[A-Z]{2}\b)[^,()]{30,90}"
)
_PAGE_NUMBER = re.compile(r"^(\d+)(?: ?/ ?\d+)?$|[-–—] ?(\d+) ?[-–—](?: |$)|^(?:P[aá]g\w*\.?|Seite|Strona) (\d+)\b")
_BREAK = "\ufffe"  # what PDFium puts for a hyphen at the end of a line
_GLYPHS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "∆": "Δ", "\xa0": " "}


def printed_document(pages: Sequence[Sequence[str]], notes: tuple[str, ...]) -> Document:
    """A document from the lines of its pages."""
    # PDFium runs a line that ends in a hyphen into the next, whose number would then stand inside the word.
    pages = [[part for line in page for part in line.replace(_BREAK, f"{_BREAK}\n").split("\n")] for page in pages]
    pages = without_line_numbers([without_margin_letters([line.strip() for line in page]) for page in pages])
    text = _dehyphenated(closed_up(with_superscripts("\n".join(_without_running_lines(pages)))))
    for glyph, letters in _GLYPHS.items():
        text = text.replace(glyph, letters)
    if "µ" in text:  # fonts and OCR often give the sign for "micro" where Greek has its letter
        text = re.sub("µ(?=[ά-ώ])|(?<=[Α-ώ])µ", "μ", text)
    text = re.sub("  +", " ", text)
    return Document(_unwrapped(text), find_title(text), notes=notes)


def _without_running_lines(pages: Sequence[Sequence[str]]) -> Iterator[str]:
    """The lines of all pages, less those at the edges that come back on other pages with only a page number changed."""
    pages = [list(filter(None, map(str.strip, page))) for page in pages]
    seen = defaultdict(list)
    for number, page in enumerate(pages):
        for line in {*page[:_EDGE], *page[-_EDGE:]}:
            if len(line) < _LONGEST_RUNNING and not _is_standard_wording(line, page):
                # Left and right pages mirror a header, so the order of its words does not count.
                words = " ".join(sorted(_NUMBER.sub("0", line).split()))
                seen[words].append((number, line))
    running = {
        (number, line) for places in seen.values() if len(places) > 1 for number, line in _running(places, len(pages))
    }
    if 2 * sum(len(line) for _, line in running) > sum(len(line) for page in pages for line in page):
        # The pages say much the same, as those of a form do, so their sentences are not furniture.
        running = {(number, line) for number, line in running if not _is_prose(line)}
    for number, page in enumerate(pages):
        start, end = 0, len(page)
        while start < end and _is_furniture(page[start], number, running):
            start += 1
        while end > start and _is_furniture(page[end - 1], number, running):
            end -= 1
        # A header that changes with the chapter may stand outside one that does not.
        body = [line for line in page[start:end] if len(line) < _SHORTEST_ANYWHERE or (number, line) not in running]
        if number == 0:
            # A first page is laid out apart, and its header may be drawn anywhere. A title repeated as a header stays.
            body = [line for line in body if "/" not in line or not _JOURNAL.fullmatch(line)]
            body = _title_among(page[:start], body) + body
        yield from body


def _is_standard_wording(line: str, page: list[str]) -> bool:
    """Whether it comes back on its own page. A header does so at most once, as the title just below it."""
    return (times := page.count(line)) > 2 or (times == 2 and _is_prose(line) and line in page[_EDGE // 2 : -1])


def _is_prose(line: str) -> bool:
    words = line.split()
    return sum(map(str.islower, words)) >= max(_PROSE_WORDS, len(words) / 2) and not _NUMBER.search(line)


def _title_among(running: list[str], body: list[str]) -> list[str]:
    """Of the running lines that head the first page, those that are its title or the start of it."""
    below = "\n".join(body[: 2 * _EDGE])
    kept = [line for line in running if line.casefold() not in find_title(below).casefold()]
    for at, line in enumerate(kept):
        if find_title("\n".join([*kept[at:], below])).startswith(line.rstrip(".")):
            return [line for line in kept[at:] if not _PAGE_NUMBER.search(line)]
    return [line for line in kept if find_title(line)]


def _is_furniture(line: str, page: int, running: set[tuple[int, str]]) -> bool:
    if (page, line) in running:
        return True
    if "/" in line and _JOURNAL.fullmatch(line):
        return True
    numbered = _PAGE_NUMBER.search(line) if len(line) < _LONGEST_NUMBERED else None
    return numbered is not None and str(page + 1) in numbered.groups()


def _running(places: list[tuple[int, str]], pages: int) -> list[tuple[int, str]]:
    """Of lines that differ only in numbers, "Page 7" is running and "Article 7" is not: its number keeps in step."""
    in_step = sum(_keeps_step(*pair) for pair in pairwise(places))
    return (
        places if in_step >= max(1, _PAGES_SHARE * min(pages - 1, _ENOUGH_PAGES), _IN_STEP * (len(places) - 1)) else []
    )


def _keeps_step(earlier: tuple[int, str], later: tuple[int, str]) -> bool:
    step = later[0] - earlier[0]
    if not 0 < step <= 2 or earlier[1] == later[1]:
        return 0 < step <= 2
    before, after = ({int(number) for number in _NUMBER.findall(line)} for _, line in (earlier, later))
    return any(number + step in after for number in before) and len(after - before) <= 1


def _dehyphenated(text: str) -> str:
    """Words that a line's end broke are joined. A hyphen stays where the word has it elsewhere, or a name follows."""
    text = re.sub(f"(\n- ?\\w{{1,3}} ?){_BREAK}", r"\1-", text)  # the "-v-" between the parties breaks no word
    pieces = text.replace("\xad\n", "").replace("\xad", "").replace(f"{_BREAK}\n", _BREAK).split(_BREAK)
    if len(pieces) == 1:
        return pieces[0]
    compounds = {_around(before, after) for before, after in pairwise(text.split("-"))}
    joined = [pieces[0]]
    for before, after in pairwise(pieces):
        new_word = after[:1].isdigit() or (after[:1].isupper() and before[-1:].islower())
        joined += ["-" if new_word or _around(before, after) in compounds else "", after]
    return "".join(joined)


def _around(before: str, after: str) -> tuple[str, str]:
    return before[-4:].lower().rpartition(" ")[2], after[:4].lower()


def _unwrapped(text: str) -> str:
    """A line that starts in lower case goes on from the last, unless it is an item such as "b)"."""
    text = text.replace("(\n", "(").replace("\n)", ")")  # a footnote's number is raised, and so gets a line
    return re.sub(r"\n(?=[a-zß-ÿα-ώά-ΰа-яąćęłńśźżčďěňřšťůžőűăîșțāēīū])(?!\w{1,3}\)|\w\. )", " ", text)
