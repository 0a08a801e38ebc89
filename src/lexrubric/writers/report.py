"""One self-contained HTML page: each document beside its results, with the evidence highlighted. It has no script."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby, pairwise
from typing import BinaryIO, NamedTuple

from lexrubric.document import Document, Evidence, Failure, Result
from lexrubric.writers.escaping import markup
from lexrubric.writers.findings import HEADINGS, Finding, catchwords, facts, findings, nothing_found, quotations
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.passages import marked_html, shortened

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
"""
_PREVIEW = 160  # characters of a passage that are quoted beside its result
_IN_MEMORY = 10_000_000  # bytes of the articles, which wait for the list of contents


class _Place(NamedTuple):
    passage: Evidence
    anchor: str
    name: str


def write_report(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    style = (files("lexrubric.writers") / "report.css").read_text(encoding="utf-8")
    stream.write(_HEAD.format(kind=kind, style=style).encode())
    stream.write(b'<nav id="contents" aria-label="Contents">\n<ol>\n')
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as articles:
        for number, outcome in enumerate(outcomes, 1):
            stream.write(_in_contents(outcome, f"d{number}").encode())
            articles.write("".join(_article(outcome, kind, f"d{number}")).encode())
        stream.write(b"</ol>\n</nav>\n<main>\n")
        articles.seek(0)
        shutil.copyfileobj(articles, stream)
    stream.write(b"</main>\n</body>\n</html>\n")


def _in_contents(outcome: Result | Failure, anchor: str) -> str:
    if isinstance(outcome, Failure):
        return f'<li><a href="#{anchor}">{markup(outcome.id)}</a> <small>failed</small></li>\n'
    title, id = outcome.document.title, outcome.document.id
    name = (title[:300] + "…" * (len(title) > 300)) or id or "Untitled"
    remarks = [id if title else "", "" if outcome.certainty is None else f"certainty {outcome.certainty:.2f}"]
    return (
        f'<li><a href="#{anchor}">{markup(name)}</a> <small>{markup(" · ".join(filter(None, remarks)))}</small></li>\n'
    )


def _article(outcome: Result | Failure, kind: Kind, prefix: str) -> Iterator[str]:
    if isinstance(outcome, Failure):
        yield f'<article class="failed" id="{prefix}"><h2>{markup(outcome.id)}</h2>'
        yield f'<p data-code="{markup(outcome.code)}">{markup(outcome.cause)}</p></article>\n'
        return
    document, found = outcome.document, list(findings(outcome))
    places = [
        [_Place(passage, f"{prefix}-{rank}-{at}", finding.name) for at, passage in enumerate(finding.evidence, 1)]
        for rank, finding in enumerate(found, 1)
    ]
    in_title, in_text = ([p for own in places for p in own if p.passage.field == field] for field in ("title", "text"))
    lang = markup(document.lang or "")
    known = filter(None, (document.id, *facts(outcome), outcome.model, outcome.thesaurus))
    yield f'<article id="{prefix}">\n'
    yield f'<h2 lang="{lang}">{_highlighted(document.title, in_title) or markup(document.id)}</h2>\n'
    yield f'<p class="facts">{markup(" · ".join(known))} <a href="#contents">Contents</a></p>\n'
    if outcome.headnote and (line := catchwords(outcome.headnote)):
        yield f'<p class="catchwords">{markup(line)}</p>\n'
    yield from (f'<p class="note">{markup(note)}</p>\n' for note in document.notes)
    yield '<div class="panes">\n'
    if found:
        yield '<div class="findings">\n'
        for sort, group in groupby(zip(found, places, strict=True), lambda pair: pair[0].sort):
            if kind in ("headnote", "audit", "case"):
                yield f"<h3>{HEADINGS[sort]}</h3>\n"
            yield f'<ol class="{sort}">\n{"".join(_item(*pair, document) for pair in group)}</ol>\n'
        yield "</div>\n"
    elif kind != "text":
        yield f'<p class="note">{nothing_found(outcome, kind)[1]}</p>\n'
    yield f'<div class="text" lang="{lang}" tabindex="0">{_highlighted(document.text, in_text)}</div>\n'
    yield "</div>\n</article>\n"


def _item(finding: Finding, places: Sequence[_Place], document: Document) -> str:
    if finding.sort in ("issue", "outcome", "passage"):
        return f'<li><a class="quote" href="#{places[0].anchor}">{markup(finding.name)}</a></li>\n'
    id = markup(finding.id)
    if finding.uri.startswith(("http://", "https://")):
        id = f'<a href="{markup(finding.uri)}" rel="noreferrer">{id}</a>'
    detail = markup(f"replaced by {finding.detail}" if finding.sort == "retired" and finding.detail else finding.detail)
    score = "" if finding.score is None else f'<data value="{finding.score:.4f}">{finding.score:.2f}</data> '
    quotes = "".join(
        f'<a class="quote" href="#{place.anchor}">{marked_html(shortened(passage, _PREVIEW))}</a>'
        for place, passage in zip(places, quotations(finding, document), strict=False)
    )
    if finding.its_passage:
        quotes += f'<span class="quote other">{marked_html(shortened(finding.its_passage, 3 * _PREVIEW))}</span>'
    remarks = " · ".join(filter(None, (id, detail)))
    return f"<li><b>{markup(finding.name)}</b> {score}<small>{remarks}</small>{quotes}</li>\n"


def _highlighted(text: str, places: Sequence[_Place]) -> str:
    """Passages may overlap and elements may not, so the text is cut at each edge of a passage or a marked word."""
    starting = defaultdict(list)
    for place in places:
        starting[place.passage.start].append(place)
    word_edges = (edge for place in places for mark in place.passage.marks for edge in mark)
    cuts = sorted({0, len(text), *starting, *(place.passage.end for place in places), *word_edges})
    pieces: list[str] = []
    over: list[_Place] = []
    for start, end in pairwise(cuts):
        piece = markup(text[start:end])
        over = [place for place in over + starting[start] if start < place.passage.end]
        if any(first <= start < last for place in over for first, last in place.passage.marks):
            piece = f"<strong>{piece}</strong>"
        for place in starting[start]:
            piece = f'<span id="{place.anchor}">{piece}</span>'
        if over:
            piece = f'<mark title="{markup("; ".join(dict.fromkeys(place.name for place in over)))}">{piece}</mark>'
        pieces.append(piece)
    return "".join(pieces)
