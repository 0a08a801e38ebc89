"""Headnotes, and searching and reading the index: by the API and on the page."""

import re

import pytest
from browsing import button, saved
from playwright.sync_api import expect
from support import ROOT

import lexrubric
from lexrubric.api.serving import Indexer

FACTS = "The roof leaked, the landlord did not repair it, and the tenant withheld the rent."
OFF_TOPIC = "This winter recipe needs butter, flour, three eggs, a pinch of cinnamon, grated nutmeg and some sugar."


def matches(client, text, **options):
    return [match["id"] for match in client.post("/api/similar", params=options, json={"text": text}).json()["matches"]]


def test_a_headnote_is_that_of_the_library(client):
    text = (ROOT / "examples" / "draft-appeal.txt").read_text(encoding="utf-8") + "\nThe appeal is dismissed."
    found = client.post("/api/headnote?limit=3", json={"text": text}).json()
    (from_file,) = client.post("/api/headnote/files?limit=3", files={"file": ("a.txt", text)}).json()["results"]

    assert found["areas"] and found["outcome"]["text"].endswith("dismissed.")
    assert lexrubric.headnote(text, limit=3).to_dict().items() <= found.items()
    assert from_file["areas"] == found["areas"]


def test_only_cases_that_stand_out_are_given_unless_a_number_is_asked_for(client):
    assert "1998/roof" in matches(client, FACTS)
    assert matches(client, OFF_TOPIC) == []
    assert len(matches(client, OFF_TOPIC, limit=2)) == 2


def test_a_search_is_narrowed_to_what_the_index_says_it_holds(client):
    held = client.get("/api/index").json()
    assert (held["cases"], held["courts"]) == (4, ["Court of Appeal", "High Court"])
    assert held["areas"]["land"] == "Land"

    assert matches(client, FACTS, limit=5, courts="high court") == ["2011/damp"]
    assert "syrup" not in (found := matches(client, f"{FACTS} Honey.", limit=5, areas="land")) and "1998/roof" in found
    assert client.post("/api/similar?lang=fr", json={"text": FACTS}).json()["lang"] == "fr"
    assert "High Court" in client.post("/api/similar?courts=Assizes", json={"text": FACTS}).json()["detail"]


@pytest.mark.parametrize("id", ["1998/roof", "[1998] EWCA Civ 12"])
def test_a_case_is_shown_with_its_links_and_the_passage_that_answers_a_query(client, id):
    case = client.get("/api/show", params={"id": id}).json()
    passage = client.post("/api/show", json={"id": id, "query": FACTS}).json()["passage"]

    assert (case["title"], case["passage"]) == ("Marlow v Quayside", None)
    assert [one["id"] for one in case["cited_by"]] == ["2011/damp"]
    assert "roof leaked" in passage["text"] == case["text"][passage["start"] : passage["end"]]


def test_a_case_that_is_not_there_is_named(client, serve):
    reply = client.get("/api/show?id=nothing")
    shown, missing = client.post("/api/show/batch", json={"ids": ["2011/damp", "nothing"]}).json()["results"]

    assert (reply.status_code, reply.json()["code"], missing["code"]) == (404, "unknown-document", "unknown-document")
    assert [one["id"] for one in shown["cites"]] == ["1998/roof", None]
    assert serve(Indexer()).get("/api/show?id=syrup").json()["code"] == "no-index"


def test_other_sites_get_headnotes_and_nothing_of_the_index(client):
    client.headers["Origin"] = "https://example.org"
    assert client.post("/api/headnote", json={"text": FACTS}).ok
    assert [client.get(path).status_code for path in ("/api/show?id=syrup", "/api/index")] == [403, 403]


def test_the_page_finds_a_case_opens_it_at_the_passage_and_follows_its_links(client, visit):
    page = visit(client)
    page.locator("#index-words").fill(OFF_TOPIC)
    page.keyboard.press("Enter")
    expect(page.locator("#case-count")).to_contain_text("No case stands out")
    page.locator("#case-nearest").click()
    expect(page.locator("#case-matches > li")).to_have_count(2)

    page.locator("#case-words").fill(FACTS)
    page.locator("#case-court").select_option("Court of Appeal")
    expect(page.locator("#case-matches > li")).to_have_text([re.compile("Marlow v Quayside.*cited by 1 case")])
    button(page, "Marlow v Quayside", "#case-matches").click()
    passage = page.locator("#case-text mark.now").last
    expect(passage).to_contain_text("roof leaked")
    expect(passage).to_be_in_viewport()

    button(page, "Osei v Fenn", "#case-citing").click()
    expect(passage).to_contain_text("[1998] EWCA Civ 12")
    expect(passage).to_be_in_viewport()
    expect(page.locator("#case-cites li")).to_contain_text(["Marlow v Quayside", "Wren v Holt"])
    expect(button(page, "Wren v Holt", "#case-cites")).to_have_count(0)  # it is not in the index
    page.locator("#case-back").click()
    expect(passage).to_contain_text("roof leaked")


def test_a_similar_case_is_read_on_a_phone_and_no_key_reaches_the_desk_behind_it(client, visit):
    address = client.queue(FACTS)
    client.decide(address, {"1907": "accepted"})
    page = visit(client, size=(390, 700))
    button(page, "Marlow v Quayside", "#matches").click()
    button(page, "Read it at this passage", "#matches").click()
    expect(page.locator("#case-text mark.now").last).to_be_in_viewport()
    expect(button(page, "Osei v Fenn", "#case-citing")).to_be_in_viewport()

    page.keyboard.type("jrf")
    page.keyboard.press("Escape")
    button(page, "Reject honey").click()
    saved(page, "Saved: rejected")
    assert client.get(address).json()["listing"]["revision"] == 2
