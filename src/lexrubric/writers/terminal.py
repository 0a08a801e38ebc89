"""A table for people, written a document at a time."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import BinaryIO

from lexrubric.document import Evidence, Failure, Result
from lexrubric.writers.escaping import one_line, printable
from lexrubric.writers.findings import HEADINGS, Finding, catchwords, facts, findings, nothing_found, quotations
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.passages import in_context, pieces, shortened

_HEADERS = {
    "concepts": ("score", "id", "concept", "evidence"),
    "catchphrases": ("score", "catchphrase", "evidence"),
    "audit": ("score", "finding", "id", "concept", "evidence"),
}
_FILE_WIDTH = 120
_READABLE_WIDTH = 100  # for running text
_NARROWEST_PASSAGE = 40  # with less room than this, passages go below their rows
_BELOW_SCORE = " " * len("  0.97   ")
_AROUND_PASSAGE = 400  # characters on each side
_SHOWN = 100  # characters of a passage, within which its first marked word must come
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # stand around marked words until the lines are wrapped; no text may hold them


def write_table(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    on_terminal = stream.isatty()
    width = shutil.get_terminal_size().columns - 1 if on_terminal else _FILE_WIDTH
    encoding = sys.stdout.encoding if on_terminal else "utf-8"
    # The old console of Windows would print the codes for bold as they are.
    bold = on_terminal and os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    gap = ""
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            if on_terminal and sys.stderr.isatty():  # the message is on the screen already
                continue
            lines = [one_line(outcome.id), f"  failed: {one_line(outcome.cause)} [{outcome.code}]"]
        else:
            lines = [*_heading(outcome, width), *_body(outcome, kind, width)]
        stream.write((gap + _emphasised("\n".join(lines), bold) + "\n").encode(encoding, "replace"))
        gap = "\n"
        if on_terminal:
            stream.flush()


def _emphasised(text: str, bold: bool) -> str:
    """Marked words in bold, or between asterisks. In a passage that was cut off, a mark ends with the line."""
    before, after = ("\x1b[1m", "\x1b[0m") if bold else ("*", "*")
    marked = f"{_OPEN}(?:([^{_OPEN}{_CLOSE}]*){_CLOSE}|([^{_OPEN}\n]*))"
    return re.sub(marked, lambda match: f"{before}{match[1] or match[2] or ''}{after}", text)


def _heading(result: Result, width: int) -> Iterator[str]:
    document = result.document
    if result.headnote or result.links:  # as in a law report
        yield from _wrapped(one_line(document.title or document.id), width, 3)
        stated = (document.court, document.date, document.citation, document.id if document.title else None)
        yield from _wrapped(one_line(" · ".join(dict.fromkeys(filter(None, stated)))), width, 2)
        return
    known = ", ".join(facts(result))
    yield one_line(f"{document.id} ({known})" if known else document.id)
    if document.title:
        yield from _wrapped(one_line(document.title), width, 3)


def _body(result: Result, kind: Kind, width: int) -> Iterator[str]:
    if kind == "text":
        yield ""
        yield printable(result.document.text).strip("\n")
        return
    if result.links:
        yield from _case(result, result.links.passage, min(width, _READABLE_WIDTH))
        return
    if not any(findings(result)):
        yield f"  {nothing_found(result, kind)[1]}"
        return
    if result.headnote:
        yield from _headnote(result, catchwords(result.headnote), min(width, _READABLE_WIDTH))
        return
    if kind == "matches":
        yield from chain.from_iterable(_match(finding, width) for finding in findings(result))
        return
    table = [_HEADERS[kind], *([one_line(cell) for cell in row] for row in _rows(result, kind))]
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


def _headnote(result: Result, opening: str, width: int) -> Iterator[str]:
    if opening:
        yield from ("", *textwrap.wrap(one_line(opening), max(width, 20)))
    yield from _sections((f for f in findings(result) if f.sort not in ("area", "catchphrase")), width)


def _case(result: Result, passage: Evidence | None, width: int) -> Iterator[str]:
    """With a passage, only that and its surroundings stand for the text."""
    yield from _sections((finding for finding in findings(result) if finding.sort != "passage"), width)
    yield ""
    if passage:
        shown = _with_marks(in_context(passage, result.document, _AROUND_PASSAGE))
        yield from textwrap.wrap(one_line(shown), max(width, 20))
    else:
        yield printable(result.document.text).strip("\n")


def _match(match: Finding, width: int) -> Iterator[str]:
    room = width - len(_BELOW_SCORE)
    first, *more = _wrapped(one_line(f"{match.name} ({match.id})" if match.name else match.id), room, 2) or [""]
    yield from ("", f"  {match.score:.2f}   {first}")
    more += _wrapped(one_line(match.detail), room, 2)
    for label, passages in (("yours: ", match.evidence), ("theirs:", [match.its_passage] if match.its_passage else [])):
        lines = _wrapped(one_line(_passage(passages, "")), room - len(label) - 1, 3)
        more += [f"{' ' * len(label) if at else label} {line}" for at, line in enumerate(lines)]
    yield from (_BELOW_SCORE + line for line in more)


def _sections(found: Iterable[Finding], width: int) -> Iterator[str]:
    for sort, group in groupby(found, lambda finding: finding.sort):
        yield from ("", HEADINGS[sort])
        indent = "  " if sort in ("issue", "outcome") else "    "
        for finding in group:
            between = {"legislation": ", ", "case": " "}.get(sort, " · ")
            line = one_line(between.join(filter(None, (finding.name, finding.detail, finding.id))))
            yield from textwrap.wrap(line, max(width, 20), initial_indent="  ", subsequent_indent=indent)


def _rows(result: Result, kind: Kind) -> Sequence[Sequence[str]]:
    title = one_line(result.document.title)
    if kind == "concepts":
        return [(f"{c.score:.2f}", c.id, c.label, _passage(c.evidence, title)) for c in result.concepts or ()]
    if kind == "catchphrases":
        return [
            (f"{f.score:.2f}", f.name, f"({f.detail})" if f.detail else _passage(quotations(f, result.document), ""))
            for f in findings(result)
        ]
    return [
        (
            *("" if f.score is None else f"{f.score:.2f}", f.sort, f.id, f.name),
            f"replaced by {f.detail}" if f.detail else _passage(f.evidence, title),
        )
        for f in findings(result)
    ]


def _passage(evidence: Sequence[Evidence], title: str) -> str:
    """The best passage that says more than the title, which stands above the table already."""
    if not evidence:
        return ""
    best = next((passage for passage in evidence if one_line(passage.text) not in title), evidence[0])
    return _with_marks(shortened(best, _SHOWN) if best.marks else best)


def _with_marks(passage: Evidence) -> str:
    return "".join(f"{_OPEN}{text}{_CLOSE}" if marked else text for text, marked in pieces(passage))


def _wrapped(text: str, width: int, most_lines: int) -> list[str]:
    width = max(width, 20)
    shown = text[: width * (most_lines + 1)]
    return textwrap.wrap(shown, width, max_lines=most_lines, placeholder=" ...", break_on_hyphens=False)
