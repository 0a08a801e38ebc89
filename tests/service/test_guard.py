"""Who may ask what, and how much."""

import http.client
import json
import re

import pytest
from annif_client import AnnifClient

TOKEN = "a-token-for-these-tests"
OTHER_SITE = "http://other.example"
OPEN = {
    "/v1",
    "/reconcile",
    "/api/concepts",
    "/api/catchphrases",
    "/api/headnote",
    "/api/audit",
    "/api/thesaurus",
    "/api/health",
}


def operations(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            yield method.upper(), path.format(key=1, number=1, project_id="eurovoc-en")


@pytest.mark.parametrize(
    "headers",
    [{"Origin": OTHER_SITE}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_other_sites_reach_only_routes_that_store_nothing(client, headers):
    address = client.queue()
    for method, path in operations(client):
        reply = client.request(method, path, headers=headers)
        if path.startswith(tuple(OPEN)) and not path.endswith(("/learn", "/files")):
            assert reply.status_code != 403, path
            assert reply.headers["access-control-allow-origin"] == "*"
        else:
            assert "Origin" in reply.json()["detail"], path
            assert "access-control-allow-origin" not in reply.headers
    assert client.get(address, headers={"Origin": client.address}).ok


def test_preflights(client):
    headers = {"Origin": OTHER_SITE, "Access-Control-Request-Method": "POST"}
    assert client.options("/api/concepts", headers=headers).status_code == 204
    assert client.options("/api/review/documents", headers=headers).status_code == 403


def test_the_host_must_be_this_machine(client):
    def status(host):
        return client.get("/api/review/documents", headers={"Host": host}).status_code

    assert {status(host) for host in ("localhost:80", "LOCALHOST", "[::1]:8000", "127.0.0.1")} == {200}
    assert {status(host) for host in ("other.example", "localhost.other.example", "127.0.0.1.example:80", "")} == {403}


def test_a_token_guards_every_route_but_the_page(client, serve, act):
    guarded = serve(token=TOKEN)
    for method, path in operations(client):
        assert guarded.request(method, path).status_code == 401, path
    assert guarded.get("/api/health", headers={"Authorization": "Bearer wrong-é"}).status_code == 401
    assert guarded.get("/token/wrong/api/health").status_code == 401
    assert guarded.get("/").ok

    assert guarded.get("/api/health", headers={"Authorization": f"Bearer {TOKEN}", "Host": "library.example"}).ok
    assert AnnifClient(f"{guarded.address}/token/{TOKEN}/v1/").suggest("eurovoc-en", act)
    assert f"/token/{TOKEN}/reconcile/preview" in guarded.get(f"/token/{TOKEN}/reconcile").json()["preview"]["url"]
    assert guarded.get(f"/token/{TOKEN}/api/review/documents", headers={"Origin": OTHER_SITE}).status_code == 403


@pytest.mark.parametrize(("path", "limit"), [("/api/concepts", "20 MB"), ("/api/review/files", "100 MB")])
def test_an_oversized_request_is_refused_before_its_body_is_sent(client, path, limit):
    connection = http.client.HTTPConnection("127.0.0.1", client.port, timeout=60)
    connection.request("POST", path, headers={"Content-Length": "100000001"})
    reply = connection.getresponse()

    assert reply.status == 413
    assert limit in json.load(reply)["detail"]
    connection.close()


@pytest.mark.parametrize("path", ["/api/concepts", "/v1/projects/eurovoc-en/suggest"])
def test_a_body_with_no_declared_length_is_counted(client, path):
    assert client.post(path, data=(b" " * 1_000_000 for _ in range(21))).status_code == 413


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/concepts", b'{"text": "cut', "JSON"),
        ("/api/concepts", b'{"text": "\\ud800"}', "surrogate"),
        ("/api/concepts", b'{"text": "caf\xe9"}', "UTF-8"),
        ("/api/concepts", b"[" * 100_000, "JSON"),
        ("/api/concepts", b'{"text": 1}', "text"),
        ("/api/concepts", b'{"text": ""}', "empty"),
        ("/api/concepts?limt=1", b'{"text": "a"}', "limt"),
        ("/api/concepts?label_lang=xx", b'{"text": "a"}', "xx"),
        ("/api/review/files", b"{}", "file"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_malformed_requests_name_their_cause(client, path, body, cause):
    reply = client.post(path, data=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]


def test_json_sent_as_a_form_is_told_so(client):
    assert "application/json" in client.post("/api/concepts", data={"text": "a"}).json()["detail"]


def test_paths_and_addresses_in_a_request_are_only_words(client, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("The contents of a private file.")
    for name in (str(secret), secret.as_uri(), f"{client.address}/api/health"):
        assert client.get(client.queue(name) + "/text").json()["text"] == name
        assert client.post("/api/read/files", files={"file": (name, "Sent.")}).json()["results"][0]["text"] == "Sent."
    assert client.post("/api/concepts", params={"model": tmp_path}, json={"text": "a"}).status_code == 400
    assert client.get("/static/..%2Fapp.py").status_code == 404


def test_the_page_may_load_nothing_from_elsewhere(client):
    page = client.get("/")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert all(client.get(f"/{path}").ok for path in re.findall(r'(?:src|href)="([^#"]+)"', page.text))


def test_a_fault_is_logged_without_the_document(client, monkeypatch, caplog):
    def fail(task, items, jobs):
        raise KeyError(next(iter(items)).text)

    monkeypatch.setattr("lexrubric.service.workers.run_batch", fail)
    words = "confidential wording"
    reply = client.post("/api/concepts", json={"text": words})
    client.get("/api/health")  # the line is logged after the reply is sent

    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert words not in caplog.text + reply.text
