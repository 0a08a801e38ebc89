"""Annif's own client, unchanged, and the corners of its API that other clients rely on."""

import json

import pytest
import requests
from annif_client import AnnifClient

HONEY = "http://eurovoc.europa.eu/1907"
SUGGEST = "/v1/projects/eurovoc-en/suggest"


@pytest.fixture
def annif(client):
    return AnnifClient(f"{client.address}/v1/")


def test_the_client_lists_projects(annif, client):
    project = annif.get_project("eurovoc-fr")

    assert annif.api_info["title"] == "Annif REST API"
    assert project in annif.projects
    assert (project["language"], project["vocab_language"], project["is_trained"]) == ("fr", "fr", True)
    assert annif.get_project("eurovoc-nl")["vocab_language"] == "en"  # there are no Dutch names here
    assert client.get("/v1/vocabs").json() == {"vocabs": [project["vocab"]]}
    with pytest.raises(ValueError, match="Project 'yso-en' not found"):
        annif.suggest("yso-en", "text")


def test_the_client_gets_suggestions(annif, act):
    hits = annif.suggest("eurovoc-en", act)
    scores = [hit["score"] for hit in hits]

    assert len(hits) == 10
    assert {"uri": HONEY, "label": "honey", "notation": None} in [
        {k: v for k, v in hit.items() if k != "score"} for hit in hits
    ]
    assert scores == sorted(scores, reverse=True)
    assert 0 < scores[-1] <= scores[0] <= 1
    assert annif.suggest("eurovoc-en", act, limit=2) == hits[:2]
    assert annif.suggest("eurovoc-en", act, threshold=scores[2]) == [hit for hit in hits if hit["score"] >= scores[2]]
    assert annif.suggest("eurovoc-en", act, limit=0) == annif.suggest("eurovoc-en", "") == []
    assert annif.suggest("eurovoc-en", act * 1200)  # a form of more than a megabyte


def test_the_client_sends_batches(annif, act):
    answers = annif.suggest_batch("eurovoc-en", [{"text": act, "document_id": "a"}, {"text": ""}], limit=3)

    assert answers == [
        {"results": annif.suggest("eurovoc-en", act, limit=3), "document_id": "a"},
        {"results": [], "document_id": None},
    ]
    assert annif.suggest_batch("eurovoc-en", []) == []
    assert len(annif.suggest_batch("eurovoc-en", [{"text": "honey"}] * 32)) == 32
    with pytest.raises(requests.HTTPError) as refusal:
        annif.suggest_batch("eurovoc-en", [{"text": "honey"}] * 33)
    assert refusal.value.response.json()["detail"] == "too many items - 'documents'"


def test_the_client_detects_languages(annif, act):
    results = annif.detect_language(act, ["fr", "en"])["results"]

    assert results[0]["language"] == "en"
    assert {result["language"] for result in results} == {"en", "fr", None}
    assert annif.detect_language(act, ["fr"])["results"][0] == {"language": None, "score": 1}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            "nb",
            "Loven gjelder for alle som driver fiske i norske farvann, og departementet kan gi nærmere forskrifter.",
        ),
        ("he", "חוק זה חל על כל אדם העוסק בדיג, והשר רשאי להתקין תקנות בכל עניין הנוגע לביצועו."),
    ],
    ids=["nb", "he"],
)
def test_languages_go_by_the_codes_that_annif_takes(annif, code, text):
    assert annif.detect_language(text, ["en", code])["results"][0]["language"] == code


def test_learning_ignores_an_unknown_uri_with_a_warning(serve, act, caplog):
    client, unknown = serve(allow_learn=True), {"uri": "http://example.org/none"}
    documents = [{"text": act, "subjects": [unknown, {"uri": HONEY}]}, {"text": "A law.", "subjects": [unknown]}]
    assert client.post("/v1/projects/eurovoc-en/learn", json=documents).status_code == 204
    assert json.loads(client.get("/api/review/export?format=corpus").text)["labels"] == ["1907"]
    assert "example.org/none" in caplog.text

    client.post(
        "/v1/projects/eurovoc-en/learn", json=[{"text": act, "subjects": [{"uri": "http://eurovoc.europa.eu/893"}]}]
    )
    assert json.loads(client.get("/api/review/export?format=corpus").text)["labels"] == ["893"]


def test_learning_is_refused_unless_allowed(annif, serve, act):
    documents = [{"text": act, "subjects": [{"uri": HONEY}]}, {"text": "skipped: it has no subjects"}]
    with pytest.raises(requests.HTTPError) as refusal:
        annif.learn("eurovoc-en", documents)
    assert (refusal.value.response.status_code, refusal.value.response.json()["title"]) == (403, "Learning not allowed")

    learner = serve(allow_learn=True)
    assert AnnifClient(f"{learner.address}/v1/").learn("eurovoc-en", documents).status_code == 204
    record = json.loads(learner.get("/api/review/export?format=corpus").text)
    assert (record["text"], record["labels"]) == (act, ["1907"])


def test_learning_never_overwrites_a_reviewer(serve, act):
    client = serve(allow_learn=True)
    address = client.queue()
    rejection = {"kind": "concept", "id": "1907", "verdict": "rejected"}
    client.patch(address, json={"reviewer": "first", "revision": 0, "decisions": [rejection]})

    assert client.post("/v1/projects/eurovoc-en/learn", json=[{"text": act, "subjects": [{"uri": HONEY}]}]).ok
    assert client.verdicts(address) == {"1907": "rejected"}


def test_form_fields(client, act):
    def labels(**fields):
        return [hit["label"] for hit in client.post(SUGGEST, data=fields).json()["results"]]

    assert "miel" in labels(text=act, language="fr")
    assert "honey" in labels(text=act, language="", project="ignored")
    assert "honey" in labels(text="", metadata_title="Directive relating to honey")


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("POST", SUGGEST, {"data": {"limit": 1}}, 400, "text"),
        ("POST", SUGGEST, {"data": {"text": "a", "limit": -1}}, 400, "limit"),
        ("POST", SUGGEST, {"data": {"text": "a", "threshold": "nan"}}, 400, "threshold"),
        ("POST", SUGGEST, {"data": {"text": "a", "language": "xx"}}, 400, "xx"),
        ("POST", SUGGEST, {"data": b"text=caf%E9"}, 400, "UTF-8"),
        ("POST", SUGGEST, {"json": {"text": "a"}}, 415, "form"),
        ("POST", SUGGEST, {"files": {"text": "a"}}, 415, "form"),
        ("GET", SUGGEST, {}, 405, "Method"),
        ("POST", "/v1/detect-language", {"json": {"text": "a", "languages": []}}, 400, "languages"),
        ("GET", "/v1/projects/none", {}, 404, "none"),
    ],
)
def test_errors_are_problem_documents(client, method, path, options, status, cause):
    reply = client.request(method, path, **options)

    assert (reply.status_code, reply.json()["status"], reply.json()["type"]) == (status, status, "about:blank")
    assert cause in reply.json()["detail"] and reply.json()["code"] != "other"
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.headers["access-control-allow-origin"] == "*"


def test_the_root_redirects_and_has_a_specification(client):
    assert client.get("/v1", allow_redirects=False).status_code == 307
    assert "/v1/projects/{project_id}/suggest" in client.get("/v1/openapi.json").json()["paths"]
