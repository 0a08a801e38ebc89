"""What the tests of the service and its page do again and again."""

import json
import time

from playwright.sync_api import expect


def eventually(condition):
    """The first true value of `condition()`."""
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never came about.")


def corpus(count):
    return "".join(json.dumps({"id": f"n{n}", "text": "Rules on honey.", "lang": "en"}) + "\n" for n in range(count))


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


def select(page, opening, words):
    """Select `words` in the paragraph that begins with `opening`."""
    script = """(paragraph, words) => {
        const at = paragraph.textContent.indexOf(words);
        getSelection().setBaseAndExtent(paragraph.firstChild, at, paragraph.firstChild, at + words.length);
    }"""
    page.locator("#text p", has_text=opening).evaluate(script, words)
