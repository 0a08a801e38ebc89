"""The records that the JSON API gives."""

from collections.abc import Iterable

from fastapi import Response
from pydantic import BaseModel, Field

from lexrubric.document import (
    Area,
    Catchphrase,
    CitedCase,
    Evidence,
    Failure,
    Legislation,
    LinkedCase,
    Match,
    Result,
    Retired,
    Suggestion,
)
from lexrubric.service.replies import Failed, failed, json_reply


class Record(BaseModel):
    """A line of `--format jsonl`. Each route fills its own field."""

    id: str
    lang: str | None
    title: str
    text: str = ""
    date: str = ""
    identifier: str = ""
    court: str = ""
    citation: str = ""
    notes: list[str] = []
    model: str = ""
    thesaurus: str = ""
    certainty: float = Field(0, description="The F1 that the model expects of these concepts.")
    concepts: list[Suggestion] = []
    catchphrases: list[Catchphrase] = []
    areas: list[Area] = []
    legislation: list[Legislation] = []
    cases: list[CitedCase] = []
    issue: Evidence | None = None
    outcome: Evidence | None = None
    cites: list[LinkedCase] = []
    cited_by: list[LinkedCase] = []
    passage: Evidence | None = Field(None, description="Of an indexed case: the one that answers the query.")
    matches: list[Match] = []
    missing: list[Suggestion] = []
    doubtful: list[Suggestion] = []
    retired: list[Retired] = []
    concern: float = Field(0, description="How many corrections an audit expects.")


class Records(BaseModel):
    results: list[Record | Failed] = Field(description="One for each document, in order.")


def records_reply(outcomes: Iterable[Result | Failure]) -> Response:
    return json_reply({"results": [failed(one) if isinstance(one, Failure) else one.to_dict() for one in outcomes]})
