"""Hiding a printed keyword line or headnote, so that a model neither learns from the answer nor copies it."""

import re

_FRONT = 12_000  # characters in which a headnote may start
_UNLABELLED_FRONT = 4000  # the same, for one with no heading
_LONGEST = 30_000

_DASH = re.compile(r"[^\s—–―-](?:\s+(?:[—–―-]|--)\s+|—)(?=[^\s—–―-])")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
# These start with a line break rather than ^, since a search skips quickly to a fixed character.
_BRACKETED = re.compile(r"\n[ \t]*\((?:[^\n]|\n(?![ \t\r]*\n)){30,3000}?\)[ \t\r]*$", re.MULTILINE)
_LABEL = re.compile(
    r"\n[ \t]*(?:(?P<keywords>catch ?(?:words|phrases)|key ?words|index terms)|head ?notes?|syllabus|case note)"
    r"[ \t\r]*(?:[:—–-]|\n)\s*",
    re.IGNORECASE,
)
_NEXT_PART = re.compile(
    r"\n[ \t]*(?:(?:judge?ments?|opinion|order|reasons for \w+|opinion of the court|summary|parties|grounds|decision"
    r"|legislation(?: cited)?|cases (?:cited|referred to)|coram|before)[ \t\r]*(?::|\n)"
    r"|.{0,80}delivered (?:by|the opinion)|the judgment of the court)",
    re.IGNORECASE,
)
_FIRST_NUMBERED = re.compile(r"\n[ \t]*\[?1[.\]]?\s+[A-Z][a-z]*\s")


def without_printed_summary(text: str) -> str:
    """The text with those parts turned into blank lines, which keeps every offset."""
    front = text[:_FRONT]
    for start, end in (*_labelled(text, front), *_dashed(front)):
        text = text[:start] + "\n" * (end - start) + text[end:]
    return text


def _labelled(text: str, front: str) -> list[tuple[int, int]]:
    """Under a heading. A headnote runs to the next part of the report; keywords, to the end of their list."""
    spans = []
    for label in _LABEL.finditer("\n" + front):
        start, body = label.start(), label.end() - 1
        part = _NEXT_PART.search(text, body - 1, body + _LONGEST)
        limit = part.start() if part else len(text)
        end = _end_of_list(text, body, limit)
        if part and not label["keywords"]:
            end = limit
        spans.append((start, max(start, end)))
    return spans


def _end_of_list(text: str, start: int, limit: int) -> int:
    """A list fills its line, any lines that it wraps on to, and further paragraphs of phrases between dashes."""
    end = start
    for number, paragraph in enumerate(_PARAGRAPH.finditer(text, start, min(limit, start + _LONGEST))):
        if number and not _has_dashes(paragraph[0], 2):
            break
        end = paragraph.start()
        for line in paragraph[0].split("\n"):
            # Where no blank line parts paragraphs, a numbered or very long line is the judgment's own.
            if end > start and (_FIRST_NUMBERED.match(f"\n{line}") or (len(line) > 200 and not _has_dashes(line, 2))):
                return end
            end += len(line) + 1
        end -= 1
    return end


def _dashed(front: str) -> list[tuple[int, int]]:
    """With no heading: phrases between dashes, in brackets as the Court of Justice prints them, or on a line."""
    front = f"\n{front}"
    numbered = _FIRST_NUMBERED.search(front)
    front = front[: 1 + min(numbered.start() if numbered else _FRONT, _UNLABELLED_FRONT)]
    spans = [(found.start(), found.end() - 1) for found in _BRACKETED.finditer(front) if _has_dashes(found[0], 2)]
    start = 0
    for line in front[1:].split("\n"):
        if len(line) > 40 and _has_dashes(line, max(3, len(line) / 120)):
            spans.append((start, start + len(line)))
        start += len(line) + 1
    return spans


def _has_dashes(text: str, least: float) -> bool:
    """Whether that many dashes part phrases. Counting the characters first rules out most lines at little cost."""
    return sum(map(text.count, "—–―-")) >= least and len(_DASH.findall(text)) >= least
