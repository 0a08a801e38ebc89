"""`headnote` as a task for a batch."""

from collections.abc import Sequence
from dataclasses import replace

from lexrubric.batch.run import Task
from lexrubric.citations.cases import find_cases
from lexrubric.citations.legislation import find_legislation
from lexrubric.document import Area, Document, Failure, Headnote, Result
from lexrubric.headnotes.issue import find_issue
from lexrubric.headnotes.outcome import find_outcome
from lexrubric.headnotes.sentences import as_passage
from lexrubric.headnotes.wording import wording_of
from lexrubric.phrases.areas import find_areas, names_area
from lexrubric.phrases.candidates.printed_summary import without_printed_summary


def with_headnotes(catchphrases: Task) -> Task:
    """The task that finds catchphrases also settles each document's language."""

    def task(documents: Sequence[Document]) -> list[Result | Failure]:
        outcomes = catchphrases(documents)
        areas = iter(find_areas([outcome.document for outcome in outcomes if isinstance(outcome, Result)]))
        return [_with_headnote(one, next(areas)) if isinstance(one, Result) else one for one in outcomes]

    return task


def _with_headnote(result: Result, areas: tuple[Area, ...]) -> Result:
    document, wording = result.document, wording_of(result.document.lang)
    reasons = without_printed_summary(document.text)  # a reporter's earlier summary is not the court speaking
    phrases = tuple(one for one in result.catchphrases or () if not names_area(one.phrase, areas, document.lang))
    issue, outcome = (as_passage(document.text, find(reasons, wording)) for find in (find_issue, find_outcome))
    headnote = Headnote(areas, phrases, find_legislation(document), find_cases(document), issue, outcome)
    return replace(result, catchphrases=phrases, headnote=headnote)
