"""The sentence in which a court states what it has to decide."""

import re

from lexrubric.citations.spans import Span
from lexrubric.headnotes.sentences import LONGEST, is_quoted, sentence_after, sentence_at
from lexrubric.headnotes.wording import Wording

_OPENING = 6000  # characters, after which "the question is whether" is more often a step in the reasoning
_FURTHEST = 30_000
_ITEM = re.compile(r"\s*(?:\(?(?:[a-h]|[ivx]{1,4})[.)]|\(?\d\)|[Ww]hether\b|[“\"])")
_SHORTEST = 50


def find_issue(text: str, wording: Wording) -> Span | None:
    """None unless the court plainly states one. Of several, the first."""
    lesser: dict[str, Span] = {}
    opening = min(_OPENING, max(len(text) // 4, _OPENING // 4))
    start, end = 0, min(max(2 * len(text) // 3, opening), _FURTHEST)
    for word in wording.issue_word.finditer(text, start, end):
        if word.start() < start:
            continue
        span = sentence_at(text, word.start())
        start, sentence = max(span.end, word.end()), span.wording(text)
        kinds = ("main_issue", "any_issue", "subject") if span.start < opening else ("main_issue",)
        kind = next((kind for kind in kinds if getattr(wording, kind).search(sentence)), None)
        if not kind or wording.not_issue.search(sentence) or is_quoted(text, word.start()):
            continue
        if (whole := _with_list(text, span)) is None:
            continue
        if kind == "main_issue" and (span.start < opening or "any_issue" not in lesser):
            return whole
        lesser.setdefault(kind, whole)
    return lesser.get("any_issue") or lesser.get("subject")


def _with_list(text: str, span: Span) -> Span | None:
    """With the questions that it announces, as far as they fit. None if it says nothing without them."""
    end = span.end
    if text[span.start : end].endswith((":", ":-", "-", "—")):
        while (item := sentence_after(text, end)) and end < item.end <= span.start + LONGEST:
            if end > span.end and not _ITEM.match(text, end):
                break
            end = item.end
        if end == span.end:
            return None
    return Span(span.start, end) if _SHORTEST <= end - span.start <= 2 * LONGEST else None
