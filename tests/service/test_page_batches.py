"""The review page in a browser: adding documents, finding them, and what is done to a batch."""

import re

from browsing import button, corpus, drop, eventually, saved
from playwright.sync_api import expect

from lexrubric import Document
from lexrubric.api.auditing import audit_all
from lexrubric.review.records import Arrival

FRENCH = "Le présent règlement fixe les règles relatives à l'étiquetage du miel vendu aux consommateurs de l'Union."
OPENING = "Commission Implementing Regulation (EU) 2024/{} of 3 May 2024 amending Regulation (EU) 2021/404"


def listed(client, **query):
    return client.get("/api/review/documents", params=query).json()["documents"]


def test_one_act_is_found_among_hundreds_and_the_place_outlasts_a_reload(client, visit):
    def act(number):
        title = f"{OPENING.format(number)} as regards {'pêche au thon' if number == 250 else 'poultry'}"
        return Arrival(Document("Text.", title, f"{number}.xml", "en", identifier=f"32024R{number:04}"), [], 0.5, 0.5)

    client.review.store.add([*map(act, range(279))], "Inbox")
    page = visit(client)
    lines = page.locator("#queue-list a")
    page.keyboard.type("sPECHE\n")
    expect(lines).to_have_text([re.compile("32024R0250.*as regards pêche au thon")])
    assert lines.locator("b").evaluate("title => title.scrollHeight <= title.clientHeight + 1")
    expect(page.locator("#facts")).to_contain_text("32024R0250")

    page.locator("#search").fill("")
    page.locator("#order").select_option("newest")
    expect(lines.first).to_contain_text("32024R0278")
    lines.nth(99).scroll_into_view_if_needed()
    lines.nth(150).click()
    expect(page.locator("#facts")).to_contain_text("32024R0128")
    page.reload()
    expect(page.locator("#queue-list [aria-current]")).to_be_in_viewport()
    page.keyboard.press("n")
    expect(page.locator("#facts")).to_contain_text("32024R0127")

    page.locator("#state").select_option("reviewed")
    expect(page.locator("#matching")).to_have_text("0 documents match.")


def test_an_upload_shows_its_progress_can_be_cancelled_and_keeps_its_report(client, visit, act, slow_files):
    page = visit(client)
    drop(page, {"empty.txt": "", "corpus.jsonl": corpus(3), "slow.pdf": "%PDF", "last.txt": act})
    card = page.locator("#upload-list > li").last
    expect(card).to_contain_text(re.compile("File 3 of 4: slow.pdf.*Added 3 documents"))
    button(page, "Cancel", "#uploads").click()
    expect(card).to_contain_text("Cancelled. Added 3 documents.")
    saved(page, "Cancelled")
    eventually(slow_files[0].is_set)

    page.keyboard.press("Escape")
    drop(page, {"another.txt": FRENCH})
    saved(page, "Added 1 document")
    page.reload()
    page.get_by_role("button", name="Uploads").click()
    expect(card.locator(".notice li")).to_contain_text(["empty.txt", "slow.pdf", "last.txt"])


def test_a_corpus_shows_how_far_it_has_got_also_when_it_breaks_off(client, serve, visit, held_after_one_chunk):
    page = visit(client)
    drop(page, {"corpus.jsonl": corpus(200)})
    expect(page.locator("#upload-list")).to_contain_text("128 of 200 documents")
    client.line.app = serve().line.app  # the service has started again

    expect(page.locator("#upload-list")).to_contain_text("Broken off. Added 128 documents.")
    expect(page.locator("#upload-list .notice")).to_contain_text("corpus.jsonl")


def test_a_batch_that_is_deleted_while_it_loads_does_not_refill(client, visit, held_after_one_chunk):
    _, go_on, done = held_after_one_chunk
    page = visit(client)
    drop(page, {"corpus.jsonl": corpus(200)})
    expect(page.locator("#upload-list")).to_contain_text("128 of 200 documents")
    page.keyboard.press("Escape")
    page.locator("#batch").select_option("Inbox")
    eventually(lambda: page.evaluate("localStorage.batch") == "Inbox")
    page.locator("#open-batch").click()
    page.locator("#delete-batch").click()
    button(page, "Delete", "#question").click()
    expect(page.locator("#welcome")).to_be_visible()

    go_on.set()
    assert done.wait(120)
    assert listed(client) == []


def test_a_reload_names_the_files_that_it_kept_from_being_sent(client, visit, act):
    page = visit(client)
    client.line.holds = lambda scope: scope["query_string"] in (b"place=1", b"place=2")
    drop(page, {"first.txt": act, "second.txt": FRENCH, "third.txt": FRENCH})
    expect(page.locator("#upload-list")).to_contain_text("Added 1 document")
    page.reload()

    expect(page.locator("#upload-list .notice li")).to_contain_text(["second.txt: did not reach", "third.txt"])
    client.line.holds = lambda scope: False


def test_a_language_applies_to_one_upload_and_a_copy_elsewhere_is_not_opened(client, visit, act):
    client.decide(client.queue(FRENCH, "March"), {"1907": "accepted"}, finished=True)
    client.post("/api/review/files?batch=March", files={"file": ("act.txt", act)})
    page = visit(client)
    page.locator("#open-add").click()
    page.locator("#pasted").fill("Wet op de etikettering van honing")
    page.locator("#add-batch").fill("April")
    page.locator("#add-lang").select_option("nl")
    page.locator("#add-submit").click()
    expect(page.locator("#facts")).to_have_text("Wet op de etikettering van honing · Dutch · Batch April")

    drop(page, {"act.txt": act})
    expect(page.locator("#upload-list > li").first).to_contain_text("act.txt: already in the batch March")
    expect(page.locator("#facts")).to_contain_text("Batch April")
    page.keyboard.press("Escape")
    drop(page, {"miel.txt": FRENCH})
    expect(page.locator("#facts")).to_contain_text("miel.txt · French")


def test_moving_renaming_and_deleting_say_what_they_do(client, visit, act):
    address = client.queue(act, "March", id="a.txt")
    page = visit(client)
    client.decide(address, {"1907": "accepted", "893": "rejected"}, finished=True)
    page.locator("#delete").click()
    lost = "labelling of honey.*batch March.*finished by colleague.*2 decisions by colleague"
    expect(page.locator("#question")).to_contain_text(re.compile(lost))
    button(page, "Cancel", "#question").click()

    page.locator("#move").click()
    page.locator("#entry-words").fill("April")
    button(page, "Continue", "#entry").click()
    saved(page, "Moved")
    page.locator("#batch").select_option("April")
    expect(page.locator("#status")).to_be_empty()
    page.locator("#open-batch").click()
    page.locator("#rename-batch").click()
    page.locator("#entry-words").fill("May")
    page.keyboard.press("Enter")
    expect(page.locator("#batch-title")).to_have_text("Batch May")
    assert [one["batch"] for one in listed(client)] == ["May"]

    page.locator("#delete-batch").click()
    expect(page.locator("#question")).to_contain_text(re.compile("May.*1 of 1 document finished.*2 decisions", re.S))
    button(page, "Delete", "#question").click()
    expect(page.locator("#welcome")).to_be_visible()
    assert listed(client) == []


def test_the_surest_are_accepted_in_one_step_and_the_figures_name_the_reviewers(client, visit, act):
    client.show(reviewed := client.queue(act, id="reviewed"), 2)
    client.decide(reviewed, {"1907": "accepted", "893": "rejected", "x2": "accepted"})
    client.queue(act, id="sure"), client.queue("The committee met on Tuesday.", id="unsure", lang="en")
    page = visit(client)
    shown = page.locator("#queue-list a", has_text=re.compile("^sure")).inner_text()
    page.locator("#open-batch").click()
    expect(page.locator("#batch-reviewers tbody :is(th, td)")).to_have_text(["colleague", "0", "1", "1", "1"])

    page.locator("#surest").fill(re.search(r"(\d+)% certain", shown)[1])
    expect(page.locator("#surest-check")).to_contain_text("No document this certain has been reviewed")
    client.decide(reviewed, {}, finished=True)  # honey is one of two concepts, for both the model and its reviewer
    button(page, "Accept 1 document", "#batch-dialog").click()
    expect(page.locator("#surest-check")).to_contain_text(re.compile(r"On 1 reviewed document .* 50%"))
    expect(page.locator("#batch-figures")).to_have_text("2 of 3 documents finished. 1 of them was accepted unreviewed.")
    expect(page.locator("#queue-list a", has_text=re.compile("^sure"))).to_contain_text("Accepted unreviewed")
    assert [one["id"] for one in listed(client, state="unreviewed")] == ["sure"]


def test_an_export_keeps_namesakes_apart_and_its_report_has_contents(client, visit, act, download):
    for text in (act, FRENCH):
        client.decide(client.queue(text, id="document.txt"), {"1907": "rejected"}, finished=True)
    page = visit(client)
    page.locator("#open-export").click()
    page.locator("#export-format").select_option("html")
    html = download(page)
    page.goto("about:blank")
    page.set_content(html)

    expect(page.locator("article .facts")).to_contain_text(["document.txt ·", "document.txt~2 ·"])
    expect(page.locator("nav a")).to_have_count(2)
    expect(page.locator("body")).not_to_contain_text("scored")


def test_an_audit_puts_its_questions_before_the_reviewer(client, visit, act):
    catalogue = [Document(act, id="act", labels=("labelling", "air transport"))]
    client.review.add_audited(list(audit_all(catalogue, jobs=1)), "Audit")
    page = visit(client)

    expect(button(page, "Accept labelling")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "honey probably missing")).to_be_visible()
    page.locator("#finish").click()
    expect(page.locator("#question")).to_contain_text("air transport")
