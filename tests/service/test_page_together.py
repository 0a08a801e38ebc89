"""The review page in a browser: with a colleague at work, or a service that is away."""

import re

import pytest
from browsing import button, eventually, saved
from playwright.sync_api import expect


def acknowledge(page):
    page.locator("#acknowledge").click()
    expect(page.locator("#refusal")).to_be_hidden()


@pytest.mark.parametrize("typist", ["quick", "slow"])
def test_a_colleagues_decisions_stop_the_keys_and_other_decisions_merge(client, visit, typist):
    address = client.queue()
    client.show(address, 3)
    page = visit(client)
    rows = {row["label"]: row for row in client.get(address).json()["rows"] if row["kind"] == "concept"}
    one, two, three = (rows[page.locator("#concepts .name").nth(place).inner_text()] for place in range(3))
    client.decide(address, {two["id"]: "rejected", three["id"]: "rejected"})

    page.keyboard.type("ja")
    if typist == "slow":  # the reply has shown the rejections by then
        saved(page, "Saved")
    page.keyboard.type("aa")
    expect(page.locator("#refusal")).to_contain_text(f"accepted “{two['label']}”")
    expect(page.locator("#refusal")).to_contain_text(f"colleague: rejected “{three['label']}”")
    for key in ("a", "Enter", "Escape", "Escape", "f", "u"):
        page.keyboard.press(key)
    expect(page.locator("#refusal")).to_be_visible()
    assert client.verdicts(address) == {one["id"]: "accepted", two["id"]: "rejected", three["id"]: "rejected"}

    acknowledge(page)
    button(page, f"Accept {two['label']}").click()
    saved(page, f"Saved: accepted “{two['label']}”")


def test_undo_does_not_overrule_a_colleague(client, visit):
    address = client.queue()
    page = visit(client)
    button(page, "Accept honey").click()
    saved(page, "accepted")
    client.decide(address, {"1907": "rejected"})

    page.locator("#undo").click()
    expect(page.locator("#refusal")).to_contain_text("colleague: rejected “honey”")
    assert client.verdicts(address) == {"1907": "rejected"}


def test_keys_meant_for_a_deleted_document_land_on_no_other(client, visit, act):
    deleted, finished = client.queue(), client.queue(act, id="other")
    client.decide(finished, {"1907": "accepted"}, finished=True)
    page = visit(client)
    client.delete(deleted)

    page.keyboard.type("cwandering hives\n")
    expect(page.locator("#refusal")).to_contain_text(re.compile("has been deleted.*wandering hives"))
    page.keyboard.type("jrrr")
    acknowledge(page)
    expect(page.locator("#finished")).to_have_text("Finished by colleague")
    expect(page.locator("#phrase")).to_have_value("wandering hives")

    button(page, "Reject honey").click()
    expect(page.locator("#question")).to_contain_text("Reopen the document")
    assert client.verdicts(finished) == {"1907": "accepted"}
    button(page, "Reopen", "#question").click()
    saved(page, "reopened")
    expect(page.locator("#finished")).to_be_hidden()


def test_a_page_does_not_act_on_another_data_folder(client, serve, visit, act):
    client.queue()
    other = serve(folder="other")
    address = other.queue(act, id="another document")
    page = visit(client)
    client.line.app = other.line.app

    button(page, "Accept honey").click()
    expect(page.locator("#refusal")).to_contain_text(re.compile("another data folder.*accepted “honey”"))
    assert other.verdicts(address) == {}
    page.locator("#acknowledge").click()
    expect(page.locator("#facts")).to_contain_text("another document")


def test_decisions_wait_for_a_suspended_service_and_outlast_a_reload(client, visit):
    address = client.queue()
    page = visit(client)
    place = page.locator("#rows").bounding_box()["y"]
    client.line.holds = lambda scope: True
    page.keyboard.type("jar")

    expect(page.locator("#waiting")).to_contain_text("does not answer. 2 changes are waiting")
    assert page.locator("#rows").bounding_box()["y"] == place  # or a click would land on another row
    expect(page.locator(".verdict[aria-pressed=true]")).to_have_count(0)
    client.line.holds = lambda scope: scope["method"] == "PATCH"
    page.reload()
    expect(page.locator(".row.unsaved")).to_have_count(2)

    client.line.holds = lambda scope: False
    expect(page.locator(".verdict[aria-pressed=true]")).to_have_count(2)
    expect(page.locator("#waiting")).to_be_empty()
    assert list(client.verdicts(address).values()) == ["accepted", "rejected"]
    assert len(client.review.store.case(1).history) == 2


def test_a_lost_reply_is_neither_a_loss_nor_a_conflict(client, visit):
    address = client.queue()
    page = visit(client)
    client.line.loses_reply = lambda scope: True
    button(page, "Accept honey").click()
    eventually(lambda: client.review.store.case(1).history)
    expect(page.locator("#waiting")).to_contain_text("1 change is waiting")

    client.line.loses_reply = lambda scope: False
    saved(page, "Saved: accepted")
    button(page, "Reject honey").click()
    saved(page, "Saved: rejected")
    assert client.verdicts(address) == {"1907": "rejected"}
    assert len(client.review.store.case(1).history) == 2


def test_a_search_that_another_load_overtakes_opens_its_match(client, visit, act):
    client.queue(act, id="first"), client.queue(act, id="wanted")
    page = visit(client)
    client.line.holds = lambda scope: b"q=wanted" in scope["query_string"]
    page.locator("#search").fill("wanted")
    page.keyboard.press("Enter")
    page.locator("#order").select_option("newest")
    with page.expect_response(lambda reply: "q=wanted" in reply.url):
        client.line.holds = lambda scope: b"order=newest" in scope["query_string"]
    page.wait_for_timeout(300)  # for the page to act on the overtaken reply, if it would
    client.line.holds = lambda scope: False

    expect(page.locator("#facts")).to_contain_text("wanted")


def test_a_failed_switch_keeps_the_batchs_name_and_alerts_go_with_their_cause(client, visit, act):
    client.queue(act, "March", id="a"), client.queue(act, "April", id="b")
    page = visit(client)
    page.locator("#batch").select_option("March")
    expect(page.locator("#queue-list a")).to_have_count(1)
    client.line.loses_reply = lambda scope: True
    page.locator("#batch").select_option("April")

    expect(page.locator("#waiting")).to_contain_text("does not answer")
    expect(page.locator("#batch")).to_have_value("March")
    client.line.loses_reply = lambda scope: False
    expect(page.locator("#waiting")).to_be_empty()

    page.evaluate("location.hash = 'document=99'")
    expect(page.locator("#alert")).to_contain_text("deleted")
    page.evaluate("location.hash = 'document=2'")
    expect(page.locator("#alert")).to_be_hidden()
