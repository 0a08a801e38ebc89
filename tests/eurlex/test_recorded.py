"""Every reply that others have recorded from the real service, served again by the local one."""

import json
from contextlib import closing

import pytest
from eurlex.collecting import gather, records
from eurlex.server import RESULTS, Answer, Cellar, Work
from lxml import etree
from support import SHARED, needs_shared

from lexrubric.errors import InputError
from lexrubric.eurlex.client import Client
from lexrubric.eurlex.sparql import select
from lexrubric.eurlex.texts import parse_choices

pytestmark = needs_shared
RECORDED = SHARED / "cellar" / "recorded"

ROWS = {
    "sparql-work-32016R0679.json": ("o", "2016-05-24"),
    "sparql-items-formex-four-parts.json": ("format", "fmx4"),
    "sparql-works-about-3030.json": ("work", "http://publications.europa.eu/resource/cellar/"),
    "sparql-eurovoc-labels.json": ("concept", "http://eurovoc.europa.eu/"),
    "sparql-works-with-eurovoc.csv": ("cellarURIs", "http://publications.europa.eu/resource/cellar/"),
    "sparql-empty.json": None,
}
ATTEMPTS = {"sparql-500-sorted-top.txt": 1, "sparql-500-deadlock.txt": 6, "sparql-503-maintenance.html": 6}
TEXTS = {
    "rest-200-32024R0903-eng.xhtml": ("application/xhtml+xml", "Interoperable Europe"),
    "rest-200-32024R0903-eng-fmx4.zip": ("application/zip", "Interoperable Europe"),
    "rest-200-31962R0017-eng.html": ("text/html;charset=UNICODE-1-1-UTF-8", "negative clearance"),
}
NO_TEXT = {
    "rest-200-32016R0679-fmx4-DOC_1.xml": "skipped",
    "rest-400-bad-language.http": "skipped",
    "rest-400-bad-accept.txt": "skipped",
    "rest-404-unknown-celex.http": "skipped",
    "rest-404-no-such-format.txt": "skipped",
    "rest-404-no-formex.txt": "skipped",
    "rest-304-not-modified.http": "failed",
    "eurlex-202-waf-challenge.http": "failed",
}
CHOICES, HOPS, NOTICE = "rest-300-32016R0679-fmx4.html", "rest-303-hops.json", "rest-200-52018PC0340-branch-notice.xml"


def statuses():
    lines = (RECORDED / "index.jsonl").read_text(encoding="utf-8").splitlines()
    return {entry["file"]: entry["status"] for entry in map(json.loads, lines)}


def recorded(name, media_type="application/xml"):
    body, headers = (RECORDED / name).read_bytes(), {"Content-Type": media_type}
    if name.endswith(".http"):
        head, _, body = body.replace(b"\r\n", b"\n").partition(b"\n\n")
        headers = dict(line.split(":", 1) for line in head.decode().splitlines()[1:])
        headers = {key: value for key, value in headers.items() if key not in ("transfer-encoding", "content-length")}
    return Answer(statuses()[name], body, headers)


def serving(answer):
    return Cellar([Work("32020R0001")], lambda request, _: None if request.query else answer)


def test_no_recording_is_left_out():
    assert statuses().keys() == {*ROWS, *ATTEMPTS, *TEXTS, *NO_TEXT, CHOICES, HOPS, NOTICE}


@pytest.mark.parametrize("name", ROWS)
def test_results(name):
    answer = recorded(name, "text/csv" if name.endswith(".csv") else RESULTS)
    with Cellar(fault=lambda *_: answer) as cellar, closing(Client(cellar.url)) as client:
        rows = select(client, "SELECT")
    assert any(row.get(ROWS[name][0], "").startswith(ROWS[name][1]) for row in rows) if ROWS[name] else rows == []


@pytest.mark.parametrize("name", ATTEMPTS)
def test_errors(tmp_path, name):
    with Cellar(fault=lambda *_: recorded(name)) as cellar, pytest.raises(InputError):
        gather(cellar, tmp_path)
    assert len(cellar.log) == ATTEMPTS[name]


@pytest.mark.parametrize("name", TEXTS)
def test_texts(tmp_path, name):
    with serving(recorded(name, TEXTS[name][0])) as cellar:
        gather(cellar, tmp_path)
    assert TEXTS[name][1] in records(tmp_path)[0]["text"]


def test_old_html_does_not_give_its_labels_away(tmp_path):
    answer = recorded("rest-200-31962R0017-eng.html", "text/html")
    subjects = etree.HTML(answer.body).xpath("string(//meta[@name='DC.subject']/@content)")
    with serving(answer) as cellar:
        gather(cellar, tmp_path)
    assert subjects and subjects[:30] not in records(tmp_path)[0]["text"]


@pytest.mark.parametrize("name", NO_TEXT)
def test_replies_that_are_no_text(tmp_path, name):
    with serving(recorded(name)) as cellar:
        summary = gather(cellar, tmp_path)
    assert (summary.collected, getattr(summary, NO_TEXT[name]).total()) == (0, 1)


def test_the_list_of_files():
    assert [link[-14:] for link in parse_choices(recorded(CHOICES).body)] == [".0006.02/DOC_1", ".0006.02/DOC_2"]


def test_redirects_keep_their_headers_and_stay_on_the_endpoint():
    for hop in json.loads((RECORDED / HOPS).read_bytes()):
        answers = iter([Answer(303, headers={"Location": hop["location"]}), Answer(200)])
        with (
            Cellar(fault=lambda *_, answers=answers: next(answers)) as cellar,
            closing(Client(cellar.url, rate=1e6)) as client,
        ):
            assert client.get(hop["url"], {"Accept-Language": hop["language"]}).status == 200
        assert hop["location"].endswith(cellar.log[1].path)
        assert cellar.log[1].headers["Accept-Language"] == hop["language"]


def test_an_act_that_sparql_lacks_takes_its_concepts_from_its_notice(tmp_path):
    def only_rest(request, _):
        if request.query:
            return recorded("sparql-empty.json", RESULTS)
        return recorded(NOTICE) if "notice" in request.headers["Accept"] else None

    with Cellar([Work("52018PC0340")], only_rest) as cellar:
        gather(cellar, tmp_path, celex="52018PC0340")

    [record] = records(tmp_path)
    assert (len(record["labels"]), record["year"]) == (10, 2018)
