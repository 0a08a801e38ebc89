"""The review page in Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT

from lexrubric.api.serving import Indexer

FLAGS = [
    "--no-first-run",
    *(f"--disable-{x}" for x in ("gpu", "quic", "background-networking", "component-update", "sync")),
]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHECKER = ROOT / "node_modules" / "accessibility-checker-engine" / "ace.js"
FISH = "Notice\n\nThe committee met on Tuesday and discussed several matters, of which none was settled that day."
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a reviewer's page, and fails the test on a script error or a request to anywhere else."""
    contexts, faults = [], []

    def open_page(client, reviewer="first", fragment="", **options):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.add_init_script(f"localStorage.reviewer ??= {json.dumps(reviewer)}")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda sent: client.address in sent.url or faults.append(sent.url))
        page.goto(f"{client.address}/{fragment}")
        page.locator("#desk:visible, #welcome:visible, #alert:visible").first.wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name, within="#concepts"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def saved(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def drop(page, files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(script, files)


def test_from_dropped_files_to_an_export(client, visit, act):
    page = visit(client)
    drop(page, {"honey.txt": act, "notice.txt": FISH, "empty.txt": ""})
    expect(page.locator("#add-problems")).to_contain_text("empty.txt")
    page.keyboard.press("Escape")
    expect(page.locator("#queue-list b")).to_have_text([re.compile("[Nn]otice"), re.compile("honey")])

    page.get_by_role("link", name="honey").click()
    expect(page.locator("#concepts h3", has_text="agri-foodstuffs").locator("+ ul")).to_contain_text("honey")
    button(page, "honey").click()
    expect(page.locator("mark.now")).to_contain_text(re.compile("[Hh]oney"))
    button(page, "Accept honey").click()
    saved(page, "accepted “honey”")
    page.reload()
    expect(button(page, "Accept honey")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Reject and finish").click()
    expect(page.locator("#progress-text")).to_have_text("1 of 2 documents finished")
    expect(page.locator("#facts")).to_contain_text("notice.txt")

    page.get_by_role("button", name="Export").click()
    page.get_by_label("Contents").select_option("corpus")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    record = json.loads(download.value.path().read_bytes())
    assert (download.value.suggested_filename, record["id"], record["labels"]) == (
        "corpus.jsonl",
        "honey.txt",
        ["1907"],
    )


def test_a_whole_review_from_the_keyboard(client, visit, act):
    page = visit(client)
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
    saved(page, f"Undone: rejected “{second}”")
    keys.press("u")
    saved(page, f"Undone: accepted “{first}”")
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

    page.get_by_text("Keepers of wandering").evaluate(
        """paragraph => {
            const at = paragraph.textContent.indexOf("wandering");
            getSelection().setBaseAndExtent(paragraph.firstChild, at + 2, paragraph.firstChild, at + 13);
        }"""
    )
    page.get_by_role("button", name="Make the selection a catchphrase").click()
    expect(page.locator("mark.now")).to_have_text("wandering hives")
    expect(page.locator("mark.now")).to_be_in_viewport(ratio=1)
    (row,) = (row for row in client.get(address).json()["rows"] if row["verdict"])
    assert row["evidence"][0]["start"] == text.index("wandering hives")


def test_two_reviewers_do_not_overwrite_each_other(client, visit):
    address = client.queue()
    first, second = visit(client, "first"), visit(client, "second")
    button(first, "Accept honey").click()
    saved(first, "accepted")

    button(second, "Reject honey").click()
    expect(second.get_by_role("alert")).to_contain_text("first changed this document")
    expect(button(second, "Accept honey")).to_have_attribute("aria-pressed", "true")
    assert client.verdicts(address) == {"1907": "accepted"}

    button(second, "Reject honey").click()
    saved(second, "rejected")
    first.get_by_role("button", name="Undo").click()
    expect(first.get_by_role("alert")).to_contain_text("second changed this document")
    first.keyboard.press("u")
    saved(first, "nothing to undo")
    assert client.verdicts(address) == {"1907": "rejected"}


def test_a_decision_that_was_not_saved_is_not_shown_as_made(client, visit):
    client.queue()
    page = visit(client)
    page.context.set_offline(True)
    button(page, "Accept honey").click()

    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(button(page, "Accept honey")).to_have_attribute("aria-pressed", "false")


def test_names_switch_language_and_similar_documents_show(client, visit):
    client.queue()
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
    expect(visit(shared).get_by_role("alert")).to_contain_text("needs a token")

    page = visit(shared, "", "#token=a-token-for-these-tests")
    assert "token" not in page.url
    button(page, "Accept honey").click()
    page.get_by_label("Your name").fill("third")
    page.keyboard.press("Enter")
    saved(page, "accepted")
    assert client.get(address).json()["listing"]["changed_by"] == "third"


def test_a_page_of_another_site_can_neither_read_nor_write(client, serve, visit, browser):
    client.queue()
    other = browser.new_page(bypass_csp=True)
    other.goto(f"{serve().address}/static/base.css")  # another port is another origin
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


def test_the_page_fits_a_narrow_window(client, visit):
    client.queue()
    page = visit(client)
    page.set_viewport_size({"width": 320, "height": 640})
    button(page, "honey").click()
    excess = page.locator("html, .scrolls").evaluate_all("all => all.map(one => one.scrollWidth - one.clientWidth)")
    assert set(excess) == {0}


@pytest.mark.skipif(not CHECKER.is_file(), reason="needs `npm install --no-save accessibility-checker-engine`")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_checker_finds_no_violation_of_wcag_aa(client, visit, scheme):
    def violations():
        script = """async () => (await new ace.Checker().check(document, ["WCAG_2_2"])).results
            .filter(({ value }) => value[0] === "VIOLATION" && value[1] === "FAIL")
            .map(({ ruleId, path, message }) => `${ruleId} at ${path.dom}: ${message}`)"""
        return page.evaluate(script)

    page = visit(client, color_scheme=scheme, bypass_csp=True)
    page.add_script_tag(path=CHECKER)
    assert violations() == []
    page.evaluate("document.querySelector('#welcome p').style.color = '#777'")
    assert any("contrast" in violation for violation in violations())  # so the checker is awake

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
    for opener in ("Export", "Keys", "Delete"):
        page.get_by_role("button", name=opener, exact=True).click()
        page.locator("dialog[open]").wait_for()
        assert violations() == [], opener
        page.keyboard.press("Escape")
