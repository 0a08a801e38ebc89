import json

import requests


def test_the_manifest_leads_to_type_ahead_and_previews(client):
    manifest = client.get("/reconcile").json()
    suggest = manifest["suggest"]["entity"]
    found = requests.get(suggest["service_url"] + suggest["service_path"], {"prefix": "hone"}).json()["result"]
    preview = requests.get(manifest["preview"]["url"].replace("{{id}}", found[0]["id"]))

    assert (manifest["versions"], manifest["identifierSpace"]) == (["0.2"], "http://eurovoc.europa.eu/")
    assert manifest["view"]["url"] == "http://eurovoc.europa.eu/{{id}}"
    assert found[0]["name"] == "honey"
    assert "nectar spread" in preview.text
    assert "frame-ancestors" not in preview.headers["content-security-policy"]


def test_only_a_whole_and_unambiguous_term_is_a_match(client):
    terms = {"label": " Honey", "synonym": "nectar spread", "french": "miel", "part": "hone", "shared": "twin term"}
    queries = json.dumps({key: {"query": term, "limit": 1, "type": "any"} for key, term in terms.items()} | {"no": {}})
    answer = client.post("/reconcile", data={"queries": queries}).json()

    assert answer == client.get("/reconcile", params={"queries": queries}).json()
    assert answer.pop("no") == {"result": []}
    assert {key: [(one["id"] == "1907", one["match"]) for one in found["result"]] for key, found in answer.items()} == {
        "label": [(True, True)],
        "synonym": [(True, True)],
        "french": [(True, True)],
        "part": [(True, False)],
        "shared": [(False, False)],
    }


def test_a_label_stays_text_in_a_preview(client):
    assert "&lt;img src=x" in client.get("/reconcile/preview?id=x3").text


def test_malformed_queries_are_refused(client):
    reply = client.post("/reconcile", data={"queries": "{"})
    assert reply.status_code == 400
    assert "JSON" in reply.json()["detail"]
