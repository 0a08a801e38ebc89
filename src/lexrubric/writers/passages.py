"""Quoting a passage with the words that counted set off."""

from collections.abc import Iterator
from dataclasses import replace

from lexrubric.document import Evidence
from lexrubric.writers.escaping import markup

_BEFORE_MARK = 30  # characters


def shortened(passage: Evidence, length: int) -> Evidence:
    """The passage cut to about `length` characters for showing, starting late enough to hold its first marked word."""
    text, skipped = passage.text, 0
    if len(text) <= length:
        return passage
    if passage.marks and (first := min(passage.marks))[1] - passage.start > length - _BEFORE_MARK:
        skipped = text.rfind(" ", 0, max(first[0] - passage.start - _BEFORE_MARK, 0)) + 1
    opening, closing = "…" * bool(skipped), "…" * (skipped + length < len(text))
    start = passage.start + skipped - len(opening)
    return replace(passage, start=start, text=opening + text[skipped : skipped + length] + closing)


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
