"""One self-contained HTML page: each document beside its results, with the evidence highlighted. It has no script."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from lexrubric.document import Evidence, Failure, Result
from lexrubric.writers.escaping import markup
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.rows import NOTHING_FOUND

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>lexrubric: {kind}</title>
<style>
{style}</style>
</head>
<body>
<h1>lexrubric: {kind}</h1>
<main>
"""
_PREVIEW = 160  # characters of a passage that are quoted beside its result


class _Entry(NamedTuple):
    name: str
    score: float
    detail: str
    evidence: Sequence[Evidence]
    uri: str = ""


class _Mark(NamedTuple):
    passage: Evidence
    anchor: str
    name: str


def write_report(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    style = (files("lexrubric.writers") / "report.css").read_text(encoding="utf-8")
    stream.write(_HEAD.format(kind=kind, style=style).encode())
    for number, outcome in enumerate(outcomes, 1):
        if isinstance(outcome, Failure):
            page = f'<article class="failed"><h2>{markup(outcome.id)}</h2><p>{markup(outcome.cause)}</p></article>\n'
        else:
            page = "".join(_article(outcome, kind, f"d{number}"))
        stream.write(page.encode())
    stream.write(b"</main>\n</body>\n</html>\n")


def _entries(result: Result) -> Iterator[_Entry]:
    for concept in result.concepts or ():
        yield _Entry(concept.label, concept.score, concept.id, concept.evidence, concept.uri)
    for phrase in result.catchphrases or ():
        yield _Entry(phrase.phrase, phrase.score, "" if phrase.quoted else "from similar cases", phrase.evidence)
    for match in result.matches or ():
        facts = (match.title, match.date, "decided later" * match.later, "; ".join(match.shared))
        passages = [match.query_passage] if match.query_passage else []
        yield _Entry(match.id, match.score, " · ".join(filter(None, facts)), passages)


def _article(result: Result, kind: Kind, prefix: str) -> Iterator[str]:
    document, entries = result.document, list(_entries(result))
    marks = [
        [_Mark(passage, f"{prefix}-{rank}-{place}", entry.name) for place, passage in enumerate(entry.evidence, 1)]
        for rank, entry in enumerate(entries, 1)
    ]
    in_title, in_text = ([m for own in marks for m in own if m.passage.field == field] for field in ("title", "text"))
    lang = markup(document.lang or "")
    facts = (document.id, document.lang, document.date, document.identifier, result.model, result.thesaurus)
    yield f'<article id="{prefix}">\n'
    yield f'<h2 lang="{lang}">{_highlighted(document.title, in_title) or markup(document.id)}</h2>\n'
    yield f'<p class="facts">{markup(" · ".join(dict.fromkeys(filter(None, facts))))}</p>\n'
    yield from (f'<p class="note">{markup(note)}</p>\n' for note in document.notes)
    yield '<div class="panes">\n'
    if entries:
        yield f"<ol>\n{''.join(map(_item, entries, marks))}</ol>\n"
    elif kind != "text":
        yield f'<p class="note">{NOTHING_FOUND[kind]}</p>\n'
    yield f'<div class="text" lang="{lang}" tabindex="0">{_highlighted(document.text, in_text)}</div>\n'
    yield "</div>\n</article>\n"


def _item(entry: _Entry, marks: Sequence[_Mark]) -> str:
    detail = markup(entry.detail)
    if entry.uri.startswith(("http://", "https://")):
        detail = f'<a href="{markup(entry.uri)}" rel="noreferrer">{detail}</a>'
    quotes = "".join(
        f'<a class="quote" href="#{mark.anchor}">{markup(mark.passage.text[:_PREVIEW])}'
        f"{'…' * (len(mark.passage.text) > _PREVIEW)}</a>"
        for mark in marks
    )
    score = f'<data value="{entry.score:.4f}">{entry.score:.2f}</data>'
    return f"<li><b>{markup(entry.name)}</b> {score} <small>{detail}</small>{quotes}</li>\n"


def _highlighted(text: str, marks: Sequence[_Mark]) -> str:
    """Passages may overlap and elements may not, so the text is cut wherever a passage starts or ends."""
    starting = defaultdict(list)
    for mark in marks:
        starting[mark.passage.start].append(mark)
    cuts = sorted({0, len(text), *starting, *(mark.passage.end for mark in marks)})
    pieces: list[str] = []
    over: list[_Mark] = []
    for start, end in pairwise(cuts):
        piece = markup(text[start:end])
        for mark in starting[start]:
            piece = f'<span id="{mark.anchor}">{piece}</span>'
        if over := [mark for mark in over + starting[start] if start < mark.passage.end]:
            piece = f'<mark title="{markup("; ".join(dict.fromkeys(mark.name for mark in over)))}">{piece}</mark>'
        pieces.append(piece)
    return "".join(pieces)
