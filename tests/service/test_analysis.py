import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import requests
from prometheus_client.parser import text_string_to_metric_families

import lexrubric
from lexrubric.api.serving import Indexer

FISH = "Regulation fixing the catch quotas for cod and herring\n\nFishing vessels shall land their catch in a port."


def test_concepts_are_those_of_the_library(client, indexer, act):
    found = client.post("/api/concepts?limit=5&threshold=0", json={"text": act, "id": "a"}).json()
    expected = lexrubric.suggest(act, thesaurus=indexer.thesaurus, limit=5, threshold=0)

    assert (found["id"], found["lang"], found["model"]) == ("a", "en", indexer.scorer.stored.name)
    assert [(c["id"], c["score"]) for c in found["concepts"]] == [(c.id, c.score) for c in expected]
    assert found["concepts"][0]["evidence"][0]["text"] == expected[0].evidence[0].text


def test_options_choose_names_and_branches(client, act):
    def labels(query):
        return [
            concept["label"] for concept in client.post(f"/api/concepts?{query}", json={"text": act}).json()["concepts"]
        ]

    assert "miel" in labels("label_lang=fr")
    assert "honey" in labels("limit=5")
    assert "honey" not in labels("limit=5&exclude=nectar spread")
    assert "TRADE" in [label.upper() for label in labels("level=domain")]


def test_catchphrases_and_similar_cases(client, act):
    phrases = client.post("/api/catchphrases?limit=3", json={"text": act}).json()["catchphrases"]
    matches = client.post("/api/similar", json={"text": act}).json()["matches"]

    assert [phrase["phrase"] for phrase in phrases] == [p.phrase for p in lexrubric.catchphrases(act, limit=3)]
    assert matches[0]["id"] == "syrup"


def test_an_unknown_language_is_refused_rather_than_ignored(client, act):
    reply = client.post("/api/concepts", json={"text": act, "lang": "xyz"})
    assert reply.status_code == 400 and "xyz" in reply.json()["detail"]


def test_a_failure_has_a_code_and_names_no_option_of_the_command_line(client):
    reply = client.post("/api/concepts", json={"text": "A law.", "lang": "ja"}).json()
    (failure,) = client.post("/api/read/files", files={"file": ("a.csv", "x,y\n1,2\n")}).json()["results"]

    assert reply["code"] == "unsupported-language" and reply["detail"].endswith("Name the language if it is mistaken.")
    assert failure["code"] == "missing-column" and "--" not in failure["error"] + reply["detail"]


def test_similar_cases_need_an_index(serve, act):
    reply = serve(Indexer()).post("/api/similar", json={"text": act})
    assert reply.status_code == 400
    assert "--in INDEX" in reply.json()["detail"]


def test_a_batch_keeps_its_order_and_names_its_failures(client, act):
    documents = [{"id": "a", "text": act}, {"id": "b", "text": " "}, {"id": "c", "text": FISH}] * 12
    results = client.post("/api/concepts/batch", json={"documents": documents}).json()["results"]

    assert [result["id"] for result in results] == ["a", "b", "c"] * 12
    assert "empty" in results[1]["error"] and results[1]["code"] == "empty"
    assert results[0]["concepts"] == results[33]["concepts"] != results[2]["concepts"]


def test_files_and_archives_are_read(client, act):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("fish.txt", FISH)
    files = [("file", ("act.txt", act.encode("utf-16"))), ("file", ("a.zip", archive.getvalue()))]
    files.append(("file", ("broken.pdf", b"%PDF-1.7 and no more")))

    honey, fish, broken = client.post("/api/concepts/files", files=files).json()["results"]
    text = client.post("/api/read/files", files=files[:1]).json()["results"][0]["text"]

    assert (honey["id"], fish["id"]) == ("act.txt", "fish.txt")
    assert broken["error"].startswith("broken.pdf: ")
    passages = [one for concept in honey["concepts"] for one in concept["evidence"] if one["field"] == "text"]
    assert passages
    assert all(text[one["start"] : one["end"]] == one["text"] for one in passages)


def test_an_upload_of_too_many_documents_is_refused_whole(client):
    (result,) = client.post("/api/review/files", files={"file": ("a.jsonl", b'{"text": "A law."}\n' * 10_001)}).json()[
        "results"
    ]
    assert "10,000 documents" in result["error"]
    assert client.get("/api/review/documents").json()["documents"] == []


def test_concurrent_requests_each_get_their_own_answer(client, act):
    def ask(number):
        body = {"text": (act, FISH)[number % 2], "id": str(number)}
        found = requests.post(f"{client.address}/api/concepts?limit={1 + number % 3}&threshold=0", json=body).json()
        return found["id"], [concept["id"] for concept in found["concepts"]]

    with ThreadPoolExecutor(24) as pool:
        together = list(pool.map(ask, range(72)))
    alone = [ask(number)[1] for number in range(6)]
    assert together == [(str(number), alone[number % 6]) for number in range(72)]


def test_thesaurus_search_and_entries(client):
    (hit, *_) = client.get("/api/thesaurus/search?q=nectar sp").json()["results"]
    entry = client.get("/api/thesaurus/concept?id=x1").json()

    assert (hit["label"], hit["term"]) == ("honey", "nectar spread")
    assert {link["label"] for link in entry["narrower"]} == {"honey", "comb wax"}


def test_an_audit_takes_a_text_with_its_labels(client, act):
    found = client.post("/api/audit", json={"text": act, "labels": ["labelling", "air transport"]}).json()
    assert "honey" in [concept["label"] for concept in found["missing"]]
    assert [concept["label"] for concept in found["doubtful"]] == ["air transport"]


def test_metrics_count_requests_by_route_and_hold_no_address(client, serve):
    client.get(client.queue())
    client.get("/api/review/documents/77"), client.get("/a-private-word")
    text = client.get("/metrics").text
    samples = {
        (s.name, *sorted(s.labels.values())): s.value for f in text_string_to_metric_families(text) for s in f.samples
    }

    for status in ("200", "404"):
        assert samples["lexrubric_requests_total", "/api/review/documents/{key}", status, "GET"] == 1
    assert samples["lexrubric_review_documents", "open"] == 1
    assert "private" not in text
    assert serve(token="a-token-for-these-tests").get("/metrics").status_code == 401
