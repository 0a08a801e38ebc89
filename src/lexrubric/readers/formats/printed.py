"""Undoing what printing does to a text: running headers, hyphenation, and line breaks amid sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexrubric.readers.metadata.title import find_title

_EDGE = 6  # lines at the top and at the bottom of a page that may be running
_NUMBER = re.compile(r"\d+")
# The Official Journal's header is known by its look, since an act of one page has nothing to compare it with.
_JOURNAL = re.compile(
    r"(?=.*\b[LC] ?\d+ ?[AEI]?/\d+)(?=.*\b\d\d?\. ?\d\d?\. ?\d{2,4}\b)(?=.*\b[A-Z]{2}\b)[^,()]{30,90}"
)
_PAGE_NUMBER = re.compile(r"^(\d+)(?: ?/ ?\d+)?$|[-–—] ?(\d+) ?[-–—](?: |$)|^(?:P[aá]g\w*\.?|Seite|Strona) (\d+)\b")
_BREAK = "\ufffe"  # what PDFium puts for a hyphen at the end of a line


def without_running_lines(pages: Sequence[Sequence[str]]) -> Iterator[str]:
    """The lines of all pages, less those at the edges that come back on other pages with only a page number changed."""
    pages = [list(filter(None, map(str.strip, page))) for page in pages]
    seen = defaultdict(list)
    for number, page in enumerate(pages):
        for line in {*page[:_EDGE], *page[-_EDGE:]}:
            if len(line) < 200:
                # Left and right pages mirror a header, so the order of its words does not count.
                words = " ".join(sorted(_NUMBER.sub("0", line).split()))
                seen[words].append((number, line))
    running = {
        (number, line) for places in seen.values() if len(places) > 1 for number, line in _running(places, len(pages))
    }
    for number, page in enumerate(pages):
        start, end = 0, len(page)
        while start < end and _is_furniture(page[start], number, running):
            start += 1
        while end > start and _is_furniture(page[end - 1], number, running):
            end -= 1
        # A header that changes with the chapter may stand outside one that does not.
        body = [line for line in page[start:end] if len(line) < 15 or (number, line) not in running]
        if number == 0:
            # A first page is laid out apart, and its header may be drawn anywhere. A title repeated as a header stays.
            body = [line for line in body if len(line) > 90 or "/" not in line or not _JOURNAL.fullmatch(line)]
            body = [line for line in page[:start] if find_title(line)] + body
        yield from body


def _is_furniture(line: str, page: int, running: set[tuple[int, str]]) -> bool:
    if (page, line) in running:
        return True
    if "/" in line and _JOURNAL.fullmatch(line):
        return True
    numbered = _PAGE_NUMBER.search(line) if len(line) < 70 else None
    return numbered is not None and str(page + 1) in numbered.groups()


def _running(places: list[tuple[int, str]], pages: int) -> list[tuple[int, str]]:
    """Of lines that differ only in numbers, "Page 7" is running and "Article 7" is not: its number keeps in step."""
    in_step = sum(_keeps_step(*pair) for pair in pairwise(places))
    return places if in_step >= max(1, 0.3 * min(pages - 1, 20), 0.6 * (len(places) - 1)) else []


def _keeps_step(earlier: tuple[int, str], later: tuple[int, str]) -> bool:
    step = later[0] - earlier[0]
    if not 0 < step <= 2 or earlier[1] == later[1]:
        return 0 < step <= 2
    before, after = ({int(number) for number in _NUMBER.findall(line)} for _, line in (earlier, later))
    return any(number + step in after for number in before) and len(after - before) <= 1


def dehyphenated(text: str) -> str:
    """Words that a line's end broke are joined. A hyphen stays where the word has it elsewhere, or a name follows."""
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


def unwrapped(text: str) -> str:
    """A line that starts in lower case goes on from the last, unless it is an item such as "b)"."""
    text = text.replace("(\n", "(").replace("\n)", ")")  # a footnote's number is raised, and so gets a line
    return re.sub(r"\n(?=[a-zß-ÿα-ώά-ΰа-яąćęłńśźżčďěňřšťůžőűăîșțāēīū])(?!\w{1,3}\)|\w\. )", " ", text)
