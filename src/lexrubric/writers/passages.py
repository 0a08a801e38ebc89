"""Quoting a passage with the words that counted set off."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lexrubric.document import Document, Evidence
from lexrubric.writers.escaping import markup

_BEFORE_MARK = 30  # characters


def shortened(passage: Evidence, length: int) -> Evidence:
    """The passage cut to about `length` characters for showing, starting late enough to hold its first marked word."""
    text, skipped = passage.text, 0
    if len(text) <= length:
        return passage
    if passage.marks and (first := min(passage.marks))[1] - passage.start > length - _BEFORE_MARK:
        skipped = text.rfind(" ", 0, max(first[0] - passage.start - _BEFORE_MARK, 0)) + 1
    if (end := skipped + length) < len(text) and (space := text.rfind(" ", end - _BEFORE_MARK, end + 1)) > skipped:
        end = space
    opening, closing = "…" * bool(skipped), "…" * (end < len(text))
    start = passage.start + skipped - len(opening)
    return replace(passage, start=start, text=opening + text[skipped:end] + closing)


def in_context(place: Evidence, document: Document, around: int) -> Evidence:
    """The place, marked, amid the whole words within `around` characters of it."""
    text = getattr(document, place.field)
    if text[place.start : place.end] != place.text:  # the result came without its document
        return place
    start, end = place.start - around, place.end + around
    before, after = text[max(0, start) : place.start], text[place.end : end]
    if start > 0:
        before = re.sub(r"^\S*\s*", "…", before)
    if end < len(text):
        after = re.sub(r"\S*\Z", "", after, count=1).rstrip() + "…"
    start, end = place.start - len(before), place.end + len(after)
    return Evidence(place.field, start, end, before + place.text + after, ((place.start, place.end),))


def pieces(passage: Evidence) -> Iterator[tuple[str, bool]]:
    """The passage's text in pieces, each with whether it is marked. Marked words in a row make one piece."""
    text = passage.text
    spans: list[list[int]] = []
    for first, last in sorted(passage.marks):
        start, end = max(first - passage.start, 0), min(last - passage.start, len(text))
        if spans and start < end and not text[spans[-1][1] : start].strip():
            spans[-1][1] = max(end, spans[-1][1])
        elif start < end:
            spans.append([start, end])
    done = 0
    for start, end in spans:
        yield from ((text[done:start], False), (text[start:end], True))
        done = end
    yield text[done:], False


def marked_html(passage: Evidence, tag: str = "strong") -> str:
    return "".join(f"<{tag}>{markup(text)}</{tag}>" if marked else markup(text) for text, marked in pieces(passage))
