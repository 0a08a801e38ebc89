"""Reading the index: what it holds, and a case with what it cites and what cites it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from lexrubric.api.precedents import show, show_all
from lexrubric.api.serving import Indexer
from lexrubric.phrases.areas import area_names
from lexrubric.service.records import Record, Records, records_reply
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import Language, Strict, Title, new_router
from lexrubric.service.workers import Workers


class Version(Strict):
    query: str | None = Field(None, description="Facts or a judgment. The reply then has the passage that answers it.")
    lang: Language | None = Field(None, description="Chooses among the versions of a case.")


class Wanted(Version):
    id: Title = Field(description="A case's id, name or citation.")


class SeveralWanted(Version):
    ids: list[Title] = Field(max_length=100)


class Contents(BaseModel):
    cases: int
    courts: list[str] = Field(description="The one with the most cases first.")
    areas: dict[str, str] = Field(description="Names by id.")


def routes(indexer: Indexer, workers: Workers) -> APIRouter:
    router = new_router("/api", "cases")

    @router.get("/index")
    def contents(lang: Language = "en") -> Contents:
        """What a search can be narrowed to, with the areas of law named in `lang`."""
        index, names = indexer.open_index(), area_names("en") | area_names(lang.lower())
        return Contents(cases=len(index), courts=index.courts(), areas={id: names.get(id, id) for id in index.areas()})

    @router.get("/show", response_model=Record)
    def case(wanted: Annotated[Wanted, Query()]) -> Response:
        """An indexed case, with what it cites and what cites it."""
        return json_reply(show(index=indexer.open_index(), **dict(wanted)).to_dict())

    @router.post("/show", response_model=Record)
    def case_for_long_query(wanted: Wanted) -> Response:
        """The same, for a query that is too long or too private for an address."""
        return case(wanted)

    @router.post("/show/batch", response_model=Records)
    async def cases(request: Request, wanted: SeveralWanted) -> Response:
        index = indexer.open_index()
        return await workers.large(request, lambda _: records_reply(show_all(index=index, **dict(wanted))))

    return router
