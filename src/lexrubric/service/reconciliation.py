"""The Reconciliation Service API 0.2, with which OpenRefine matches a column to the thesaurus."""

import asyncio
from html import escape
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, TypeAdapter

from lexrubric.api.thesaurus import show_concept
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import NAME_LENGTH, Name, form_body, new_router, read_form
from lexrubric.thesaurus import Hit, Thesaurus, best_exact

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_TYPES = [{"id": f"{_SKOS}Concept", "name": "Concept"}]
_EXAMPLE = '{"q0": {"query": "data protection"}}'
_SUGGESTED = 10
_USUAL_CANDIDATES, _MOST_CANDIDATES = 5, 100


class Question(BaseModel):
    """`type` and `properties` are allowed, and change nothing: there is one type."""

    query: str = ""
    limit: int | None = Field(None, ge=0)


class QueriesForm(BaseModel):
    queries: str = Field(examples=[_EXAMPLE])


_QUESTIONS = TypeAdapter(Annotated[dict[str, Question], Field(max_length=200)])


def routes(thesaurus: Thesaurus) -> APIRouter:
    router = new_router("/reconcile", "reconciliation")

    def described(hit: Hit) -> dict[str, Any]:
        broader = [thesaurus.label(id, hit.lang) for id in thesaurus.concepts[hit.id].broader]
        facts = (hit.term not in (hit.label, hit.id) and f"used for {hit.term}", broader and f"under {broader[0]}")
        return {"id": hit.id, "name": hit.label, "description": "; ".join(fact for fact in facts if fact)}

    def candidates(question: Question) -> list[dict[str, Any]]:
        limit = min(_USUAL_CANDIDATES if question.limit is None else question.limit, _MOST_CANDIDATES)
        hits = thesaurus.search(question.query[:NAME_LENGTH], limit=limit + 1)
        best = best_exact(hits)
        # OpenRefine takes a match without asking, so a term that two concepts share is none.
        return [
            described(hit)
            | {"type": _TYPES, "score": round(100 * hit.score, 2), "match": best == [hit] and not hit.deprecated}
            for hit in hits[:limit]
        ]

    def answer(queries: str) -> Response:
        return json_reply({key: {"result": candidates(one)} for key, one in _QUESTIONS.validate_json(queries).items()})

    @router.get("")
    def manifest(request: Request, queries: Annotated[str | None, Query(examples=[_EXAMPLE])] = None) -> Response:
        """The service's manifest or, given `queries`, their candidates."""
        if queries is not None:
            return answer(queries)
        here = str(request.url.replace(query=""))
        return json_reply(
            {
                "versions": ["0.2"],
                "name": f"{thesaurus} (lexrubric)",
                "identifierSpace": thesaurus.namespace or f"{_SKOS}Concept",
                "schemaSpace": _SKOS,
                "defaultTypes": _TYPES,
                "view": {"url": thesaurus.namespace + "{{id}}"},
                "preview": {"url": here + "/preview?id={{id}}", "width": 400, "height": 180},
                "suggest": {"entity": {"service_url": here, "service_path": "/suggest"}},
            }
        )

    @router.post("", openapi_extra=form_body(QueriesForm))
    async def reconcile(request: Request) -> Response:
        form = QueriesForm.model_validate({**request.query_params, **await read_form(request)})
        return await asyncio.to_thread(answer, form.queries)

    @router.get("/suggest")
    def suggest(prefix: Name, cursor: int = Query(0, ge=0, le=1000)) -> Response:
        return json_reply({"result": [*map(described, thesaurus.search(prefix, limit=cursor + _SUGGESTED)[cursor:])]})

    @router.get("/preview", response_class=HTMLResponse)
    def preview(id: Name) -> Response:
        entry = show_concept(id, thesaurus=thesaurus)
        links = {"Broader": entry.broader, "Narrower": entry.narrower, "Domain": entry.domains}
        facts = {"Used for": entry.synonyms} | {name: [link.label for link in found] for name, found in links.items()}
        lines = "".join(f"<p><b>{name}:</b> {escape(', '.join(terms))}</p>" for name, terms in facts.items() if terms)
        page = f'<!DOCTYPE html><html lang="{escape(entry.lang)}"><title>Concept</title><h3>{escape(entry.label)}</h3>'
        return HTMLResponse(page + lines, headers={"content-security-policy": "default-src 'none'"})  # may be framed

    return router
