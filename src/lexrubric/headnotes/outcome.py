"""The sentence in which a court disposes of the case."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexrubric.citations.spans import Span
from lexrubric.headnotes.sentences import LONGEST, is_quoted, sentence_after, sentence_at
from lexrubric.headnotes.wording import Wording

_END = 3500  # characters in which nearly every court gives its outcome
_FURTHEST = 25_000
_OPENING = 3000  # in which some announce it
_NOTES = re.compile(r"\n(?:\[note: ?1\]|(?:APPENDIX|Appendix|ANNEX|Annex|SCHEDULE)\b[^\n]{0,80}\n)")
_OPINION = re.compile(r"\bI (?:\w+,? )?would\b")
_OWN_VOICE = re.compile(r"\b(?:I|[Ww]e)\b")
_PAST = re.compile(r"\b(?:was|were|had|failed|succeeded)\b")


class _Disposal(NamedTuple):
    strength: int
    span: Span


def find_outcome(text: str, wording: Wording) -> Span | None:
    """None unless the court plainly states one."""
    if order := _order(text, wording):
        return order
    if heading := wording.decision_heading.search(text):
        return next((one.span for one in _disposals(text, heading.end(), len(text), wording)), None)
    dissent = ("issenting" in text or "ISSENTING" in text) and wording.dissent.search(text, len(text) // 5)
    end = dissent.start() if dissent else len(text)
    if notes := _NOTES.search(text, end // 2, end):
        end = notes.start()
    found = list(_disposals(text, max(end - _END, 0), end, wording))
    if not found or max(found).strength < 2:
        # Notes, a discussion of costs or a second judge's remarks may follow the outcome.
        earlier = _disposals(text, max(end // 2, end - _FURTHEST), max(end - _END, 0), wording, only_concluding=True)
        found += [one for one in earlier if one.strength >= 4]
    if not found:
        opening = _disposals(text, 0, min(_OPENING, end), wording)
        found = [one for one in opening if one.strength >= 2 and _OWN_VOICE.search(one.span.wording(text))]
    if not found or _is_split(text[:end], max(found).span, wording):
        return None
    return max(found).span


def _order(text: str, wording: Wording) -> Span | None:
    """The first item of a formal order, or the one that disposes of the case if that comes soon after."""
    formulas = list(wording.order_follows.finditer(text, max(len(text) - _FURTHEST, 0)))
    if not formulas or is_quoted(text, formulas[-1].start()):
        return None
    start = formulas[-1].end()
    disposals = (one.span for one in _disposals(text, start, start + LONGEST, wording) if one.strength >= 2)
    first = sentence_after(text, start)
    if first and len(first.wording(text)) < 200 and (disposal := next(disposals, None)):
        first = disposal
    is_whole = first and first.end - start < 2 * LONGEST
    return Span(max(first.start, start), first.end) if first and is_whole else None


def _disposals(
    text: str, start: int, end: int, wording: Wording, *, only_concluding: bool = False
) -> Iterator[_Disposal]:
    for word in wording.disposal_word.finditer(text, start, end):
        if word.start() < start:
            continue
        span = sentence_at(text, word.start())
        start, sentence = max(span.end, word.end()), span.wording(text)
        is_concluding = bool(wording.concluding.search(sentence))
        if len(sentence) > LONGEST or (only_concluding and not is_concluding):
            continue
        if is_quoted(text, word.start()):
            continue
        is_plain = bool(found := wording.disposal.search(sentence))
        if not (found := found or (wording.weak_disposal.search(sentence) if is_concluding else None)):
            continue
        # What follows the disposal is often its reason, and may well be conditional.
        if wording.not_disposal.search(sentence, 0, found.end() + 25):
            continue
        # "The appeal was dismissed" may be history, unless the court says that it is its own conclusion.
        is_doubtful = _PAST.search(sentence) and not is_concluding and not _OWN_VOICE.search(sentence)
        if is_doubtful and span.end < end - _END // 5:
            continue
        if wording.side_matter.search(sentence):
            if (
                is_plain
                and is_concluding
                and re.search(r"\bappeals? (?:is|are)|(?:dismiss|allow)\w* the appeal", sentence)
            ):
                yield _Disposal(2, span)
            continue
        yield _Disposal(2 * is_plain + is_concluding + (is_plain and not is_doubtful), span)


def _is_split(text: str, outcome: Span, wording: Wording) -> bool:
    """Whether this is one judge's proposal, and another judge proposes the opposite."""
    if not _OPINION.search(outcome.wording(text)):
        return False
    proposals = set()
    for found in _OPINION.finditer(text):
        sentence = sentence_at(text, found.start()).wording(text)
        verbs = set(re.findall(r"would (?:\w+,? ){0,2}(allow|dismiss) (?:the|this|these) appeal", sentence))
        if len(verbs) == 1 and not wording.not_disposal.search(sentence):
            proposals |= verbs
    return len(proposals) > 1
