"""A table for people, written a document at a time."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from lexrubric.document import Document, Evidence, Failure, Result
from lexrubric.writers.escaping import one_line, printable
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import NOTHING_FOUND

_HEADERS = {
    "concepts": ("score", "id", "concept", "evidence"),
    "catchphrases": ("score", "catchphrase", "evidence"),
    "matches": ("score", "case", "date", "why"),
}
_FILE_WIDTH = 120
_NARROWEST_PASSAGE = 40  # with less room than this, passages go below their rows
_BELOW_SCORE = " " * len("  0.97   ")
_AROUND_PHRASE = 30  # characters on each side
_BORROWED = "(from similar cases)"


def write_table(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    on_terminal = stream.isatty()
    width = shutil.get_terminal_size().columns - 1 if on_terminal else _FILE_WIDTH
    encoding = sys.stdout.encoding if on_terminal else "utf-8"
    gap = ""
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            if on_terminal and sys.stderr.isatty():  # the message is on the screen already
                continue
            lines = [one_line(outcome.id), f"  failed: {one_line(outcome.cause)}"]
        else:
            lines = [*_heading(outcome.document, width), *_body(outcome, kind, width)]
        stream.write((gap + "\n".join(lines) + "\n").encode(encoding, "replace"))
        gap = "\n"
        if on_terminal:
            stream.flush()


def _heading(document: Document, width: int) -> Iterator[str]:
    facts = [document.lang, document.date, document.identifier if document.identifier != document.id else None]
    known = ", ".join(filter(None, facts))
    yield one_line(f"{document.id} ({known})" if known else document.id)
    if document.title:
        yield from _wrapped(one_line(document.title), width, 3)


def _body(result: Result, kind: Kind, width: int) -> Iterator[str]:
    if kind == "text":
        yield ""
        yield printable(result.document.text).strip("\n")
        return
    if not (found := _rows(result, kind)):
        yield f"  {NOTHING_FOUND[kind]}"
        return
    table = [_HEADERS[kind], *([one_line(cell) for cell in row] for row in found)]
    widths = [max(len(row[column]) for row in table) for column in range(len(table[0]) - 1)]
    room = width - sum(widths) - 2 * len(widths) - 2
    for number, (*cells, passage) in enumerate(table):
        start = "  " + "".join(cell.ljust(cell_width + 2) for cell, cell_width in zip(cells, widths, strict=True))
        if room >= _NARROWEST_PASSAGE:
            first, *more = _wrapped(passage, room, 2) or [""]
            yield (start + first).rstrip()
            yield from (" " * len(start) + line for line in more)
        else:
            yield start.rstrip()
            yield from (_BELOW_SCORE + line for line in _wrapped(passage, width - len(_BELOW_SCORE), 2) if number)


def _rows(result: Result, kind: Kind) -> Sequence[Sequence[str]]:
    title = one_line(result.document.title)
    if kind == "concepts":
        return [(f"{c.score:.2f}", c.id, c.label, _passage(c.evidence, title)) for c in result.concepts or ()]
    if kind == "catchphrases":
        return [
            (f"{p.score:.2f}", p.phrase, _in_context(p.evidence, result.document) if p.quoted else _BORROWED)
            for p in result.catchphrases or ()
        ]
    return [
        (
            f"{m.score:.2f}",
            m.id,
            (m.date or "") + " (later)" * m.later,
            "; ".join(m.shared) or (m.passage.text if m.passage else m.title),
        )
        for m in result.matches or ()
    ]


def _passage(evidence: Sequence[Evidence], title: str) -> str:
    """The best passage that says more than the title, which stands above the table already."""
    texts = [one_line(passage.text) for passage in evidence]
    return next((text for text in texts if text not in title), texts[0] if texts else "")


def _in_context(evidence: Sequence[Evidence], document: Document) -> str:
    """The first place of a phrase, with the whole words around it."""
    if not evidence:
        return ""
    place = evidence[0]
    text = getattr(document, place.field)
    start, end = place.start - _AROUND_PHRASE, place.end + _AROUND_PHRASE
    before, after = text[max(0, start) : place.start], text[place.end : end]
    if start > 0:
        before = re.sub(r"^\S*", "... ", before)
    if end < len(text):
        after = re.sub(r"\S*\Z", " ...", after, count=1)
    return before + place.text + after


def _wrapped(text: str, width: int, most_lines: int) -> list[str]:
    width = max(width, 20)
    shown = text[: width * (most_lines + 1)]
    return textwrap.wrap(shown, width, max_lines=most_lines, placeholder=" ...", break_on_hyphens=False)
