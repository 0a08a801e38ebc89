"""Annif's REST API. A project is a vocabulary and a language of the text, such as `eurovoc-en`."""

import re
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Request, Response
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, Field

from lexrubric import __version__
from lexrubric.api.serving import Indexer
from lexrubric.batch.run import error_of
from lexrubric.document import Document, Failure
from lexrubric.review.desk import Review
from lexrubric.service.replies import RefusalError, json_reply
from lexrubric.service.requests import form_body, is_blank, new_router, read_form, titled
from lexrubric.service.workers import Workers
from lexrubric.text.language import language_shares

_TITLE = "Annif REST API"
_BATCH_DOCUMENTS = 32
_LEARNER = "Annif client"
ProjectId = Annotated[str, Path(examples=["eurovoc-en"])]


class Info(BaseModel):
    title: str
    version: str


class Vocab(BaseModel):
    vocab_id: str
    languages: list[str]
    size: int
    loaded: bool


class Project(BaseModel):
    project_id: str
    name: str
    language: str
    backend: dict[str, str]
    vocab: Vocab
    vocab_language: str
    is_trained: bool
    modification_time: datetime | None


class Options(BaseModel):
    limit: int = Field(10, ge=0)
    threshold: float = Field(0, ge=0, le=1)
    language: str = Field("", description="Of the labels, not of the text.")


class SuggestForm(Options):
    text: str
    metadata_title: str = ""


class AnnifDocument(BaseModel):
    text: str
    document_id: str | None = None
    metadata: dict[str, str] = {}


class AnnifBatch(BaseModel):
    documents: list[AnnifDocument] = Field(json_schema_extra={"maxItems": _BATCH_DOCUMENTS})


class Subject(BaseModel):
    uri: str
    label: str | None = None


class IndexedDocument(AnnifDocument):
    text: str = ""
    subjects: list[Subject] = []


class AnnifHit(BaseModel):
    uri: str
    label: str
    notation: str | None
    score: float


class AnnifHits(BaseModel):
    results: list[AnnifHit]


class DocumentHits(AnnifHits):
    document_id: str | None


class LanguageQuestion(BaseModel):
    text: str
    languages: list[Annotated[str, Field(min_length=2, max_length=3)]] = Field(min_length=1, max_length=5)


class LanguageShare(BaseModel):
    language: str | None
    score: float


def routes(review: Review, indexer: Indexer, workers: Workers, allow_learn: bool) -> APIRouter:
    router = new_router("/v1", "annif")
    vocab = _vocab(indexer)

    @lru_cache(maxsize=1)
    def projects_of(model: object) -> dict[str, Project]:
        return {project.project_id: project for project in _projects(indexer, vocab)}

    def found(project_id: str) -> Project:
        if project_id not in (projects := projects_of(indexer.scorer)):
            detail = f"Project '{project_id}' not found. The projects are: {', '.join(projects)}."
            raise RefusalError(404, detail, code="missing-project", title="Project not found")
        return projects[project_id]

    async def hits(
        request: Request, project: Project, options: Options, documents: list[Document]
    ) -> list[list[dict[str, Any]]]:
        if (language := options.language or project.vocab_language) not in vocab.languages:
            detail = f'language "{language[:20]}" not supported by vocabulary'
            raise RefusalError(400, detail, code="unsupported-language")
        chosen = {"label_lang": language, "limit": min(options.limit, vocab.size), "threshold": options.threshold}
        chosen |= {"lang": project.language, "evidence": False}
        answers = []
        for outcome in await workers.run(request, "concepts", chosen, [*documents]):
            if isinstance(outcome, Failure):
                raise error_of(outcome)
            empty = is_blank(outcome.document.text) and is_blank(outcome.document.title)
            concepts = () if empty else outcome.concepts or ()
            answers.append([{"uri": c.uri, "label": c.label, "notation": None, "score": c.score} for c in concepts])
        return answers

    @router.post("/projects/{project_id}/suggest", response_model=AnnifHits, openapi_extra=form_body(SuggestForm))
    async def suggest(project_id: ProjectId, request: Request) -> Response:
        project, form = found(project_id), SuggestForm.model_validate(await read_form(request))
        (results,) = await hits(request, project, form, [titled(form.text, form.metadata_title)])
        return json_reply({"results": results})

    @router.post("/projects/{project_id}/suggest-batch", response_model=list[DocumentHits])
    async def suggest_batch(
        request: Request, project_id: ProjectId, batch: AnnifBatch, options: Annotated[Options, Query()]
    ) -> Response:
        if len(batch.documents) > _BATCH_DOCUMENTS:
            raise RefusalError(400, "too many items - 'documents'", code="too-large")
        answers = await hits(request, found(project_id), options, [_document(one) for one in batch.documents])
        pairs = zip(answers, batch.documents, strict=True)
        return json_reply([{"results": results, "document_id": one.document_id} for results, one in pairs])

    @router.post("/projects/{project_id}/learn", status_code=204)
    async def learn(
        request: Request, project_id: ProjectId, documents: Annotated[list[IndexedDocument], Body(max_length=1000)]
    ) -> None:
        """Keep the documents as finished reviews, for the next training. The running model does not change."""
        project = found(project_id)
        if not allow_learn:
            detail = "Start the service with --allow-learn to keep documents."
            raise RefusalError(403, detail, code="learning-not-allowed", title="Learning not allowed")
        usable = [one for one in documents if one.subjects and not is_blank(one.text)]
        indexed = [_document(one, labels=tuple(subject.uri for subject in one.subjects)) for one in usable]
        await workers.large(request, lambda _: review.add_indexed(indexed, _LEARNER, _LEARNER, project.language))

    @router.get("/")
    async def info() -> Info:
        return Info(title=_TITLE, version=__version__)

    @router.get("/vocabs")
    async def list_vocabs() -> dict[str, list[Vocab]]:
        return {"vocabs": [vocab]}

    @router.get("/projects")
    async def list_projects() -> dict[str, list[Project]]:
        return {"projects": list(projects_of(indexer.scorer).values())}

    @router.get("/projects/{project_id}")
    async def show_project(project_id: ProjectId) -> Project:
        return found(project_id)

    @router.post("/detect-language")
    def detect_language(question: LanguageQuestion) -> dict[str, list[LanguageShare]]:
        shares = language_shares(question.text, question.languages)
        return {"results": [LanguageShare(language=code, score=share) for code, share in shares.items()]}

    @router.get("/openapi.json", include_in_schema=False)
    def specification() -> Response:
        return json_reply(get_openapi(title=_TITLE, version=__version__, routes=router.routes))

    return router


def _document(given: AnnifDocument, **fields: Any) -> Document:
    return titled(given.text, given.metadata.get("title", ""), id=given.document_id or "", **fields)


def _vocab(indexer: Indexer) -> Vocab:
    thesaurus = indexer.thesaurus
    vocab_id = re.sub(r"\W+", "-", thesaurus.name.lower()).strip("-")
    return Vocab(vocab_id=vocab_id, languages=sorted(thesaurus.languages), size=len(thesaurus.concepts), loaded=True)


def _projects(indexer: Indexer, vocab: Vocab) -> list[Project]:
    return [
        Project(
            project_id=f"{vocab.vocab_id}-{lang}",
            name=f"{indexer.thesaurus.name} ({lang})",
            language=lang,
            backend={"backend_id": "lexrubric"},
            vocab=vocab,
            vocab_language=lang if lang in vocab.languages else indexer.thesaurus.main_language,
            is_trained=True,
            modification_time=indexer.modified,
        )
        for lang in indexer.scorer.stored.manifest["languages"]
    ]
