"""How a result looks in a notebook: a small table, with the words that counted highlighted."""

from lexrubric.document import Audit, Catchphrase, Document, Evidence, Headnote, Match, Result, Suggestion
from lexrubric.writers.escaping import markup
from lexrubric.writers.findings import HEADINGS, Finding, facts, findings, quotations
from lexrubric.writers.passages import marked_html, shortened

_QUOTED = 240  # characters of a passage
_OPENING = 500  # characters of a document
_LEFT = 'style="text-align: left"'


def html_of(value: object) -> str | None:
    """None leaves the value to its `repr`."""
    if isinstance(value, Evidence):
        return _quotation(value)
    if (result := _as_result(value)) is None:
        return None
    document = result.document
    name, known = document.title[:_OPENING] or document.id, " · ".join(facts(result))
    heading = f"<p><b>{markup(name)}</b> <small>{markup(known)}</small></p>" if name or known else ""
    if found := list(findings(result)):
        with_sorts = bool(result.headnote or result.audit or result.links)
        body = f"<table>{''.join(_row(finding, document, with_sorts) for finding in found)}</table>"
    else:
        body = f"<p>{markup(document.text[:_OPENING])}{'…' * (len(document.text) > _OPENING)}</p>"
    # Jupyter would set the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{body}</div>'


def _as_result(value: object) -> Result | None:
    nothing = Document("")
    match value:
        case Result():
            return value
        case Document():
            return Result(value)
        case Suggestion():
            return Result(nothing, concepts=(value,))
        case Catchphrase():
            return Result(nothing, catchphrases=(value,))
        case Match():
            return Result(nothing, matches=(value,))
        case Headnote():
            return Result(nothing, headnote=value)
        case Audit():
            return Result(nothing, audit=value)
    return None


def _row(finding: Finding, document: Document, with_sort: bool) -> str:
    cells = [
        *([HEADINGS[finding.sort]] if with_sort else []),
        "" if finding.score is None else f"{finding.score:.2f}",
        f"<b>{markup(finding.name)}</b> <small>{markup(f'{finding.id} {finding.detail}'.strip())}</small>",
        "<br>".join(map(_quotation, filter(None, [*quotations(finding, document), finding.its_passage]))),
    ]
    return f"<tr>{''.join(f'<td {_LEFT}>{cell}</td>' for cell in cells)}</tr>"


def _quotation(passage: Evidence) -> str:
    shown = shortened(passage, _QUOTED)
    return marked_html(shown, "mark") if passage.marks else f"<mark>{markup(shown.text)}</mark>"
