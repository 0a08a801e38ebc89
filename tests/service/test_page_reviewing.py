"""The review page in a browser: one reviewer at work."""

import json
import re

import pytest
from browsing import button, drop, eventually, saved, select
from playwright.sync_api import expect
from starlette.responses import HTMLResponse
from support import ROOT

from lexrubric.api.serving import Indexer

CHECKER = ROOT / "node_modules" / "accessibility-checker-engine" / "ace.js"
FISH = "Notice\n\nThe committee met on Tuesday and discussed several matters, of which none was settled that day."


def test_from_dropped_files_to_an_export(client, visit, act, download):
    page = visit(client)
    drop(page, {"honey.txt": act, "notice.txt": FISH, "empty.txt": ""})
    expect(page.locator("#upload-list .notice")).to_contain_text("empty.txt")
    saved(page, "Added 2")
    page.keyboard.press("Escape")
    expect(page.locator("#queue-list b")).to_have_text([re.compile("[Nn]otice"), re.compile("honey")])

    page.get_by_role("link", name="honey").click()
    expect(page.locator("#concepts h3", has_text="agri-foodstuffs").locator("+ ul")).to_contain_text("honey")
    button(page, "honey").click()
    expect(page.locator("mark.now").first).to_contain_text(re.compile("[Hh]oney"))
    button(page, "Accept honey").click()
    saved(page, "accepted “honey”")
    page.reload()
    expect(button(page, "Accept honey")).to_have_attribute("aria-pressed", "true")

    page.locator("#finish").click()
    page.get_by_role("button", name="Reject and finish").click()
    expect(page.locator("#progress-text")).to_have_text("1 of 2 documents finished")
    expect(page.locator("#facts")).to_contain_text("notice.txt")

    page.get_by_role("button", name="Export").click()
    page.get_by_label("Contents").select_option("corpus")
    record = json.loads(download(page))
    assert (record["id"], record["labels"]) == ("honey.txt", ["1907"])
    expect(page.locator("#export-status")).to_have_text("Downloaded corpus.jsonl.")


def test_a_whole_review_from_the_keyboard(client, visit, act):
    page = visit(client, "typist")  # who gets a new tab, where the focus starts at the top
    keys = page.keyboard
    for key in ("Tab", "Tab", "Enter", "Tab"):
        keys.press(key)
    keys.insert_text(act)
    for key in ("Tab", "Enter"):
        keys.press(key)
    saved(page, "Added 1 document")
    address = "/api/review/documents/1"
    first, second = (page.locator("#concepts .name").nth(place).inner_text() for place in (0, 1))

    keys.type("jar")
    saved(page, f"rejected “{second}”")
    assert list(client.verdicts(address).values()) == ["accepted", "rejected"]
    keys.press("Control+z")
    saved(page, f"undid: rejected “{second}”")
    keys.press("u")
    saved(page, f"undid: accepted “{first}”")
    assert client.verdicts(address) == {}

    keys.type("/apiary out")
    expect(page.get_by_role("option", name="hive product used for apiary output")).to_have_attribute(
        "aria-selected", "true"
    )
    button(page, "comb wax", "#hit-entry").wait_for()
    keys.press("Tab")
    button(page, "comb wax", "#hit-entry").press("Enter")
    keys.press("Enter")
    saved(page, "added “comb wax”")
    keys.press("Escape")
    keys.type("csugar  Syrup\n")
    expect(page.locator("mark.now")).to_have_text("sugar syrup")
    keys.press("Escape")
    assert client.verdicts(address) == {"x2": "accepted", "sugar Syrup": "accepted"}

    shown = page.locator("#concepts .row").count()
    keys.type("-" * 20)
    saved(page, "cut-off to 0.00")
    assert page.locator("#concepts .row").count() > shown
    keys.press("f")
    page.locator("#question").wait_for()
    for key in ("Tab", "Enter"):
        keys.press(key)
    expect(page.locator("#progress-text")).to_have_text("1 of 1 document finished")
    keys.press("u")
    expect(page.locator("#progress-text")).to_have_text("0 of 1 document finished")
    assert client.verdicts(address) == {"x2": "accepted", "sugar Syrup": "accepted"}


def test_evidence_and_selections_are_exact_in_a_million_characters(client, visit, act):
    filler = "𝔄 The Annex is replaced by the text set out below.\n" * 20_000
    text = f"Regulation on annexes\n\n{filler}Keepers of wandering hives pay a levy.\n{act}"
    address = client.queue(text)
    page = visit(client)
    assert page.locator("#text").text_content() == text.replace("\n\n", "", 1)

    select(page, "Keepers of wandering", "ndering hiv")
    page.get_by_role("button", name="Make the selection a catchphrase").click()
    expect(page.locator("mark.now")).to_have_text("wandering hives")
    expect(page.locator("mark.now")).to_be_in_viewport(ratio=1)
    (row,) = (row for row in client.get(address).json()["rows"] if row["verdict"])
    assert row["evidence"][0]["start"] == text.index("wandering hives")


def test_keys_and_clicks_act_where_the_reviewer_looks(client, visit):
    client.show(address := client.queue(), 3)
    page = visit(client)
    rows, keys = page.locator("#concepts .row"), page.keyboard
    first, second, third = (rows.nth(place).locator(".name").inner_text() for place in range(3))

    keys.press("j")
    button(page, f"Accept {third}").dblclick()
    saved(page, f"accepted “{third}”")
    keys.press("r")
    saved(page, f"rejected “{first}”")
    assert sorted(client.verdicts(address).values()) == ["accepted", "rejected"]

    expect(page.locator(".chosen .name")).to_have_text(second)
    keys.press("u")
    saved(page, f"undid: rejected “{first}”")
    expect(page.locator(".chosen .name")).to_have_text(first)

    page.locator("#order").focus()
    page.locator("#order").select_option("newest")
    keys.press("a")
    saved(page, f"accepted “{first}”")
    page.locator("#label-lang").focus()
    keys.type("f")
    page.locator("#question").wait_for()
    expect(page.locator("#label-lang")).to_have_value("en")


def test_a_step_of_the_cutoff_and_one_back_show_the_same_concepts(client, visit):
    address = client.queue()
    scores = [row["score"] for row in client.get(address).json()["rows"] if row["kind"] == "concept"]
    cutoff = max(score for score in scores if score < 0.9 and round(score, 2) > score)
    client.decide(address, {}, cutoff=cutoff)
    page = visit(client)
    shown = page.locator("#concepts .name").all_inner_texts()

    page.keyboard.type("+-" + "-" * (steps := int(cutoff / 0.05) + 1) + "+" * steps)
    expect(page.locator("#concepts .name")).to_have_text(shown)
    eventually(lambda: client.get(address).json()["listing"]["revision"] == 3 + 2 * steps)
    assert client.get(address).json()["listing"]["cutoff"] == cutoff


def test_a_catchphrase_can_be_respelt_and_a_selection_loses_stray_marks(client, visit, act):
    address = client.queue(f"{act}\nThey claim “free speech”, under section 5(1)), as the first amendment says.")
    page = visit(client)
    for phrase in ("first amendment", "First Amendment"):
        page.locator("#phrase").fill(phrase)
        page.keyboard.press("Enter")
        saved(page, f"added “{phrase}”")
    assert client.verdicts(address) == {"First Amendment": "accepted"}
    page.locator("#undo").click()
    expect(button(page, "first amendment", "#catchphrases")).to_be_visible()

    cases = {
        "“free speech”,": "free speech",
        "section 5(1)),": "section 5(1)",
        "claim “free speech”": "claim “free speech”",
    }
    for selected, phrase in cases.items():
        page.reload()
        select(page, "They claim", selected)
        page.locator("#from-selection").click()
        saved(page, f"added “{phrase}”.")


def test_each_tab_keeps_its_reviewer(client, visit):
    client.queue()
    one = visit(client, "first")
    other = visit(client, beside=one)
    other.locator("#reviewer").fill("second")
    one.reload()
    expect(one.locator("#reviewer")).to_have_value("first")


def test_the_words_that_counted_are_picked_out(client, visit, act):
    address = client.queue(f"𝔄 {act}")
    row = next(row for row in client.get(address).json()["rows"] if row["id"] == "1907")
    passage, document = row["evidence"][0], client.get(f"{address}/text").json()
    words = [document[passage["field"]][start:end] for start, end in passage["marks"]]
    page = visit(client)
    button(page, "honey").click()

    assert "honey" in map(str.lower, words)
    expect(page.locator("blockquote b")).to_have_text(words)
    expect(page.locator("mark.now b")).to_have_text(words)


def test_the_page_speaks_the_language_of_the_browser(client, visit):
    client.queue()
    page = visit(client, locale="fr-BE")
    button(page, "Accepter miel").click()

    saved(page, "Enregistré")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("#progress-text")).to_contain_text("0 sur 1 document")
    expect(page.locator("#cutoff-value")).to_contain_text("0,")
    drop(page, {"vide.txt": ""})
    expect(page.locator("#upload-list .notice li")).to_contain_text("vide.txt: Aucun texte.")


def test_names_switch_language_and_similar_documents_show(client, visit, act):
    client.queue(f"{act}\n" + "A packer who sold honey diluted with sugar syrup and hid its origin is fined.\n" * 5)
    page = visit(client)
    page.get_by_label("Concept names").select_option(label="French")
    expect(button(page, "miel")).to_have_attribute("lang", "fr")
    expect(page.locator("#names-only")).to_be_hidden()

    button(page, "Syrup case", "#matches").click()
    expect(page.locator("#matches blockquote")).to_contain_text("The packer sold honey")
    expect(page.locator("mark.now").first).to_be_in_viewport()


def test_the_page_says_how_to_get_the_thesaurus(serve, visit):
    client = serve(Indexer())
    client.queue()
    page = visit(client)
    expect(page.get_by_text("lexrubric thesaurus update")).to_be_visible()
    expect(page.locator("#similar")).to_be_hidden()


def test_markup_stays_text_and_deleting_erases_it(client, visit, act, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    page = visit(client, markup)
    drop(page, {f"{markup}.jsonl": json.dumps({"title": markup, "text": f"{act}<script>alert(2)</script>"})})
    saved(page, "Added 1")
    page.keyboard.type("/zzq\n")
    saved(page, f"added “{markup} zzq”")

    for part in ("#facts", "#text h2", "#queue-list", "#concepts"):
        expect(page.locator(part)).to_contain_text(markup)
    assert page.locator("img[src=x], body script").count() == 0

    button(page, "Delete", "#reader").click()
    button(page, "Delete", "#question").click()
    expect(page.locator("#welcome")).to_be_visible()
    assert b"beekeeper" not in b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())


def test_a_shared_service_takes_its_token_from_the_address_and_asks_for_a_name(client, serve, visit):
    address = client.queue()
    shared = serve(token="a-token-for-these-tests")
    page = visit(shared, "", "#token=a-token-for-these-tests")
    assert "token" not in page.url
    button(page, "Accept honey").click()
    page.get_by_label("Your name").fill("third")
    page.keyboard.press("Enter")
    saved(page, "accepted")
    assert client.get(address).json()["listing"]["changed_by"] == "third"


def test_the_token_screen_takes_a_token(client, serve, visit):
    client.queue()
    page = visit(serve(token="a-token-for-these-tests"))
    page.locator("#token-words").fill("not-the-right-token-é")
    page.keyboard.press("Enter")
    expect(page.locator("#token-status")).to_contain_text("not the right one")

    page.locator("#token-words").fill("a-token-for-these-tests")
    page.keyboard.press("Enter")
    button(page, "Accept honey").click()
    saved(page, "accepted")


def test_a_page_of_another_site_can_neither_read_nor_write(client, serve, visit, browser):
    client.queue()
    elsewhere, other = serve(), browser.new_page()  # another port is another origin
    elsewhere.line.app = HTMLResponse("<p>Another site</p>")
    other.goto(elsewhere.address)
    script = """async address => {
        const attempt = (path, how) => fetch(address + path, how).then((reply) => reply.status, () => "blocked");
        const body = new FormData();
        body.append("file", new File(["A planted document."], "planted.txt"));
        await attempt("/api/review/files", { method: "POST", mode: "no-cors", body });
        const erased = await attempt("/api/review/documents/1", { method: "DELETE" });
        return [erased, await attempt("/api/review/documents/1/text"), await attempt("/v1/projects")];
    }"""
    assert other.evaluate(script, client.address) == ["blocked", "blocked", 200]
    assert len(client.get("/api/review/documents").json()["documents"]) == 1
    other.close()


@pytest.mark.parametrize("size", [(840, 700), (320, 568)], ids=str)
def test_a_narrow_window_shows_the_title_the_warnings_and_the_queue(client, visit, act, size):
    for number in range(8):
        client.queue(act, id=str(number))
    page = visit(client, size=size, locale="de")
    page.keyboard.type("j" * 12 + "a")
    saved(page, "Gespeichert")
    page.evaluate("location.hash = 'document=99'")
    for part in ("#title", "#status", "#alert", "#finish"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    excess = page.locator("html, .scrolls").evaluate_all("all => all.map(one => one.scrollWidth - one.clientWidth)")
    assert set(excess) == {0}

    page.locator("#alert-close").click()
    page.locator("#toggle-more").click()
    page.locator("#toggle-queue").click()
    expect(page.locator("#more")).to_be_hidden()
    expect(page.locator("#queue-list a").nth(2)).to_be_in_viewport(ratio=0.9)
    page.locator("#queue-list a").nth(3).click()
    expect(page.locator("#facts")).to_contain_text("3 · ")
    expect(page.locator("#queue")).to_be_hidden()


@pytest.mark.skipif(not CHECKER.is_file(), reason="needs `npm install --no-save accessibility-checker-engine`")
def test_the_checker_finds_no_violation_of_wcag_aa(client, browser, visit):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test put a script past the page's policy")

    def violations_of(rules, scheme):
        page.emulate_media(color_scheme=scheme)
        script = """async rules => (await checker.check(document, [rules])).results
            .filter(({ value }) => value[0] === "VIOLATION" && value[1] === "FAIL")
            .map(({ ruleId, path, message }) => `${ruleId} at ${path.dom}: ${message}`)"""
        return page.evaluate(script, rules)

    def violations():
        return violations_of("WCAG_2_2", "light") + violations_of("contrast", "dark")  # only the colours differ

    page = visit(client, bypass_csp=True)
    page.add_script_tag(path=CHECKER)
    contrast = {
        "id": "contrast",
        "checkpoints": [{"rules": [{"id": "text_contrast_sufficient", "level": "VIOLATION"}]}],
    }
    page.evaluate("rules => (window.checker = new ace.Checker()).addGuideline(rules)", contrast)
    assert violations() == []
    page.evaluate("document.querySelector('#welcome p').style.color = '#777'")
    assert ["contrast" in violation for violation in violations()] == [True, True]  # so the checker is awake

    drop(page, {"act.txt": (ROOT / "examples" / "act.txt").read_text(encoding="utf-8"), "empty.txt": ""})
    saved(page, "Added 1")
    assert violations() == []
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.type("jar")
    saved(page, "rejected")
    button(page, "honey").focus()
    page.keyboard.type("kj/hive p")
    page.locator("#hit-entry button").first.wait_for()
    assert violations() == []
    for opener in ("Export", "Keys", "Delete", "Move", "Overview", "Learning", "Add documents"):
        page.get_by_role("button", name=opener, exact=True).click()
        page.locator("dialog[open]").wait_for()
        assert violations() == [], opener
        page.keyboard.press("Escape")
    page.locator("#index-words").fill("Osei v Fenn")
    page.keyboard.press("Enter")
    button(page, "Osei v Fenn", "#case-matches").click()
    page.locator("#case-cites li").first.wait_for()
    assert violations() == []
