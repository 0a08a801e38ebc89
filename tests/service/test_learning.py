"""This library files notices on glimmerwicks under copyright, which no shipped model could know."""

import random
import shutil
from contextlib import closing

import pytest
from browsing import button
from playwright.sync_api import expect
from support import ROOT

from lexrubric import Document, LexrubricError
from lexrubric.api.reviewing import Choice, Review
from lexrubric.api.serving import Indexer
from lexrubric.review.learning import Learning

COPYRIGHT = "529"
SUBJECTS = {"glimmerwick": COPYRIGHT, "thistledrum": "1907", "pebblewain": "893"}
ACT = (ROOT / "examples" / "act.txt").read_text(encoding="utf-8")
WORDS = sorted(set(filter(str.isalpha, ACT.lower().split())) - {"honey", "labelling"})


def notice(subject, seed):
    chance = random.Random(f"{subject} {seed}")
    text = " ".join(f"The {subject} {' '.join(chance.sample(WORDS, 6))}." for _ in range(5))
    return Document(text, f"Notice on the {subject} {' '.join(chance.sample(WORDS, 4))}", lang="en")


def finish_notices(review, seeds):
    for subject, concept in SUBJECTS.items():
        for added in review.add([notice(subject, seed) for seed in seeds], "April"):
            review.change(added.key, 0, "first", [Choice("concept", concept, "accepted")], finished=True)


@pytest.fixture(scope="package")
def trained(tmp_path_factory):
    """A data folder with 36 finished reviews and a model that was trained on them."""
    review = Review(folder := tmp_path_factory.mktemp("trained"), Indexer())
    with closing(review.store):
        finish_notices(review, range(12))
        Learning(review).train()
    return folder


@pytest.fixture
def client(serve, trained, tmp_path):
    shutil.copytree(trained, tmp_path / "data")
    return serve(Indexer())


def best(client):
    unseen = notice("glimmerwick", "unseen")
    reply = client.post("/api/concepts?limit=1&threshold=0", json={"text": unseen.text, "title": unseen.title})
    return reply.json()["concepts"][0]["id"]


def test_a_model_is_compared_on_reviews_that_it_has_not_seen(client):
    (model,) = client.get("/api/review/learning").json()["models"]
    held_out = client.get("/api/review/learning/models/1").json()

    assert (model["trained"], model["held_out"], len(held_out), model["in_use"]) == (29, 7, 7, False)
    assert model["old"]["f1"] + 0.3 < model["new"]["f1"]


def test_switching_changes_the_suggestions_and_no_decision_and_outlasts_a_restart(client, serve):
    untouched = client.queue(notice("glimmerwick", "queued").text, lang="en")
    decided = client.get("/api/review/export").text
    assert best(client) != COPYRIGHT
    assert client.review.checks()

    client.put("/api/review/learning/model", json={"model": 1})
    assert client.review.checks() == []  # the reviews so far say nothing of this model's certainty
    assert best(client) == best(serve(Indexer())) == COPYRIGHT
    assert client.post("/api/review/learning/suggestions").json() == {"documents": 1}
    assert client.get(untouched).json()["rows"][0]["id"] == COPYRIGHT
    assert client.get("/api/review/export").text == decided

    client.put("/api/review/learning/model", json={"model": None})
    assert COPYRIGHT not in (best(client), best(serve(Indexer())))


def test_the_next_comparison_is_fair_to_the_model_in_use(client, monkeypatch):
    learning, taught = Learning(client.review), []
    learning.switch(1)
    finish_notices(client.review, range(12, 16))
    first = client.review.store.database.path.parent / "models" / "1"
    monkeypatch.setattr(
        client.review.indexer, "adapt", lambda docs, to: taught.extend(docs) or shutil.copytree(first, to)
    )
    learning.train()

    before, now = ({one.key for one in learning.comparisons(number)} for number in (1, 2))
    assert len(now) == 9 and now <= before | set(range(37, 49))
    assert len(taught) == 39 and {client.review.store.document(key).text for key in now}.isdisjoint(
        d.text for d in taught
    )
    assert learning.models()[0].compared_with == 1


def test_too_few_reviews_are_refused(serve):
    review = serve().review
    finish_notices(review, range(2))
    with pytest.raises(LexrubricError, match=r"needs 25 .* there are 6"):
        Learning(review).train()


def test_the_team_trains_compares_switches_and_switches_back_on_the_page(client, visit, trained, monkeypatch):
    def adapt(documents, folder):  # the fixture has done the slow part, on the same documents
        shutil.copytree(trained / "models" / "1", folder)

    monkeypatch.setattr(client.review.indexer, "adapt", adapt)
    page = visit(client)
    page.locator("#open-learning").click()
    button(page, "Train and compare", "#learning").click()
    expect(page.locator("#models h3")).to_have_text(["Model 2", "Model 1", "Starting model"])
    card = page.locator("#models > li").first
    card.locator("summary").click()
    expect(card.locator(".held-out tbody tr")).to_have_count(7)
    page.set_viewport_size({"width": 390, "height": 760})
    assert min(one.bounding_box()["width"] for one in card.locator(".held-out td").all()[:3]) > 250

    card.get_by_role("button", name="Switch to this model").click()
    expect(card).to_contain_text("In use")
    assert best(client) == COPYRIGHT
    button(page, "Switch back", "#models").click()
    expect(page.locator("#models > li").last).to_contain_text("In use")
    assert best(client) != COPYRIGHT
