"""The thesaurus, and what the service is running."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from lexrubric import __version__
from lexrubric.api.serving import Indexer
from lexrubric.api.thesaurus import search_thesaurus, show_concept
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import Language, Name, new_router
from lexrubric.thesaurus import Entry, Hit


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    model: str
    languages: list[str]
    catchphrase_model: str
    catchphrase_languages: list[str]
    thesaurus: str
    label_languages: list[str]
    label_lang: str
    names_only: bool = Field(description="EuroVoc is as it ships: without synonyms, hierarchy and most languages.")
    index: bool


class Hits(BaseModel):
    results: list[Hit]


def routes(indexer: Indexer) -> APIRouter:
    router = new_router("/api", "lookup")
    thesaurus = indexer.thesaurus

    @router.get("/health")
    async def health() -> Health:
        return Health(
            status="ok",
            version=__version__,
            model=indexer.scorer.stored.name,
            languages=indexer.scorer.stored.manifest["languages"],
            catchphrase_model=indexer.ranker.stored.name,
            catchphrase_languages=indexer.ranker.stored.manifest["languages"],
            thesaurus=str(thesaurus),
            label_languages=sorted(thesaurus.languages),
            label_lang=thesaurus.main_language,
            names_only=thesaurus.name == "EuroVoc" and not thesaurus.narrower,
            index=indexer.index is not None,
        )

    @router.get("/thesaurus/search", response_model=Hits)
    def search(q: Name, lang: Language | None = None, limit: int = Query(10, ge=1, le=100)) -> Response:
        """Concepts by id, URI, name or synonym. Without `lang`, every language is searched."""
        return json_reply({"results": search_thesaurus(q, lang=lang, limit=limit, thesaurus=thesaurus)})

    @router.get("/thesaurus/concept", response_model=Entry)
    def concept(id: Annotated[Name, Query(examples=["5181"])], lang: Language | None = None) -> Response:
        """A concept's synonyms and its broader, narrower and related concepts."""
        return json_reply(show_concept(id, lang=lang, thesaurus=thesaurus))

    return router
