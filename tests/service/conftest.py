"""A real server for each test, on its own port and database, over models that are opened once."""

import asyncio
import http.client
import json
import shutil
import socket
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest
import requests
import uvicorn
from browsing import eventually
from playwright.sync_api import expect, sync_playwright
from support import ROOT

from lexrubric import Document, open_thesaurus
from lexrubric.api.precedents import index
from lexrubric.api.reviewing import Review
from lexrubric.api.serving import Indexer
from lexrubric.api.uploads import read_upload
from lexrubric.service.app import create_app
from lexrubric.thesaurus import Concept

ACT = (ROOT / "examples" / "act.txt").read_text(encoding="utf-8")
HONEY = "1907"
_PROCEDURE = "Counsel were heard, and the papers were read.\n\n" * 60
_ROOF = "A tenant withheld rent under the lease because the roof leaked all winter and the landlord made no repair. "
_DAMP = (
    "As in Marlow v Quayside [1998] EWCA Civ 12, a landlord must repair damp walls. See Wren v Holt [1903] 1 KB 610."
)
CASES = [
    Document("The packer sold honey diluted with sugar syrup and hid its origin. " * 3, "Syrup case", "syrup"),
    Document("The pilot landed the aircraft without clearance from the tower. " * 3, "Landing case", "landing"),
    Document(
        _PROCEDURE + _ROOF * 3, "Marlow v Quayside", "1998/roof", court="Court of Appeal", citation="[1998] EWCA Civ 12"
    ),
    Document(
        _PROCEDURE + _DAMP, "Osei v Fenn", "2011/damp", date="2011-06-20", court="High Court", citation="[2011] EWHC 7"
    ),
]
CHROMIUM_FLAGS = [
    "--no-first-run",
    *(f"--disable-{x}" for x in ("gpu", "quic", "background-networking", "component-update", "sync")),
]
expect.set_options(timeout=30_000)


class Line:
    """Stands before the app, where a test can suspend the service, lose its replies, or put another in its place."""

    def __init__(self, app):
        self.app, self.holds, self.loses_reply = app, lambda scope: False, lambda scope: False

    async def __call__(self, scope, receive, send):
        async def bad_gateway(message):
            await send({**message, "status": 502} if "status" in message else message)

        while self.holds(scope):
            await asyncio.sleep(0.02)
        await self.app(scope, receive, bad_gateway if self.loses_reply(scope) else send)


class Client(requests.Session):
    def __init__(self, port, review, line):
        super().__init__()
        self.line = line
        self.port, self.review, self.address, self.trust_env = port, review, f"http://127.0.0.1:{port}", False

    def request(self, method, path, **options):
        return super().request(method, self.address + path, timeout=120, **options)

    def queue(self, text=ACT, batch=None, **fields):
        """Add a text, and return its address."""
        reply = self.post("/api/review/documents", params={"batch": batch}, json={"text": text, **fields})
        return f"/api/review/documents/{reply.json()['key']}"

    def decide(self, address, verdicts, reviewer="colleague", **settings):
        """As someone who has just opened the document."""
        decisions = [{"kind": "concept", "id": id, "verdict": verdict} for id, verdict in verdicts.items()]
        change = {"reviewer": reviewer, "revision": self.get(address).json()["listing"]["revision"], **settings}
        self.patch(address, json={"decisions": decisions, **change}).raise_for_status()

    def show(self, address, count):
        """Move the cut-off so that the page has that many concepts, whatever the model's own choice."""
        scores = sorted(row["score"] for row in self.get(address).json()["rows"] if row["kind"] == "concept")
        self.decide(address, {}, cutoff=scores[-count])

    def upload(self, files, batch="Inbox"):
        """Begin an upload, send those of its files that have contents, and return its address."""
        number = self.post("/api/review/uploads", json={"files": [*files], "batch": batch}).json()["number"]
        for place, contents in enumerate(files.values()):
            if contents is not None:
                self.post(f"/api/review/uploads/{number}/files?place={place}", files={"file": contents})
        return f"/api/review/uploads/{number}"

    def send_and_hold(self, path, name):
        """Send a file, and return the connection without waiting for the reply."""
        request = requests.Request("POST", self.address + path, files={"file": (name, "%PDF")}).prepare()
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", path, request.body, request.headers)
        return connection

    def verdicts(self, address):
        return {row["id"]: row["verdict"] for row in self.get(address).json()["rows"] if row["verdict"]}


@pytest.fixture(scope="session")
def act():
    return ACT


@pytest.fixture(scope="session")
def indexer(tmp_path_factory):
    """The shipped models; the shipped names, with a made-up branch around honey; and a small index."""
    shipped = open_thesaurus()
    honey = replace(
        shipped.concepts[HONEY],
        labels={"en": "honey", "fr": "miel"},
        alt_labels={"en": ["nectar spread"]},
        broader=["x1"],
    )
    branch = [
        honey,
        Concept("x1", f"{shipped.namespace}x1", {"en": "hive product"}, {"en": ["apiary output"]}),
        Concept("x2", f"{shipped.namespace}x2", {"en": "comb wax"}, {"en": ["twin term"]}, broader=["x1"]),
        Concept("x3", f"{shipped.namespace}x3", {"en": "<img src=x onerror=alert(1)> zzq"}, {"en": ["twin term"]}),
    ]
    thesaurus = replace(shipped, concepts={**shipped.concepts, **{concept.id: concept for concept in branch}})
    folder = tmp_path_factory.mktemp("index") / "index"
    index(CASES, folder, text_only=True, jobs=1)
    return Indexer(thesaurus=thesaurus, index=folder)


@pytest.fixture
def serve(indexer, tmp_path):
    with ExitStack() as running:

        def start(indexer=indexer, folder="data", **options):
            review = Review(tmp_path / folder, indexer)
            running.callback(review.store.close)
            listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            app = Line(create_app(review, **options))
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none", lifespan="off"))
            threading.Thread(target=server.run, args=([listener.dup()],), daemon=True).start()
            running.callback(setattr, server, "should_exit", True)
            return running.enter_context(Client(listener.getsockname()[1], review, app))

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def slow_files(monkeypatch):
    """A file whose name begins with "slow" is read until it is stopped. Gives the stop event of each."""
    stops = []

    def read(data, name, stop, **options):
        if not name.startswith("slow"):
            return read_upload(data, name, stop, **options)
        stops.append(stop)
        stop.wait(120)
        return []

    for module in ("requests", "upload_jobs"):
        monkeypatch.setattr(f"lexrubric.service.{module}.read_upload", read)
    yield stops
    for stop in stops:
        stop.set()


@pytest.fixture
def held_after_one_chunk(client, monkeypatch):
    """The first event is set when a corpus's first chunk is stored; the second lets it go on; the third says it has."""
    stored, go_on, done = (threading.Event() for _ in range(3))
    prepared = client.review.prepared

    def slowly(items, lang):
        try:
            for chunk in prepared(items, lang):
                yield chunk
                stored.set()
                go_on.wait(120)
        finally:
            done.set()

    monkeypatch.setattr(client.review, "prepared", slowly)
    yield stored, go_on, done
    go_on.set()


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture
def download(downloads):
    """Clicks Download, and gives the file's text. Playwright hears nothing of such a download from Firefox."""

    def click(page):
        before = set(downloads.iterdir())
        page.get_by_role("button", name="Download").click()

        def whole():
            new = set(downloads.iterdir()) - before
            return [file for file in new if file.suffix not in (".part", ".crdownload") and file.stat().st_size]

        return eventually(whole)[0].read_text(encoding="utf-8")

    return click


@pytest.fixture(scope="package", params=["chromium", "firefox"])
def browser(request, downloads):
    """The system's own browsers. Playwright drives a stock Firefox over WebDriver BiDi."""
    names = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}[request.param]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"needs {request.param} on PATH")
    options = {"args": CHROMIUM_FLAGS} if request.param == "chromium" else {"channel": "moz-firefox"}
    with sync_playwright() as playwright:
        yield (
            launched := getattr(playwright, request.param).launch(
                executable_path=program, downloads_path=downloads, **options
            )
        )
        launched.close()


class Tab:
    """A reviewer's tab, which notes script errors and requests to anywhere but the service."""

    def __init__(self, context, reviewer="first"):
        self.page, self.addresses, self.faults = context.new_page(), [], []
        page, fault = self.page, self.faults.append
        page.add_init_script(f"if (origin !== 'null') localStorage.reviewer ??= {json.dumps(reviewer)}")
        page.on("pageerror", lambda error: fault(error))
        page.on("console", lambda line: "Content Security" in line.text and fault(line.text))
        page.on("request", lambda sent: any(one in sent.url for one in self.addresses) or fault(sent.url))
        page.on("dialog", lambda question: question.accept())  # whether to leave the page

    def open(self, address, fragment, size):
        self.addresses.append(address)
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.goto(f"{address}/{fragment}")
        self.page.locator("#desk:visible, #welcome:visible, #token:visible, .route").first.wait_for()
        return self.page


@pytest.fixture(scope="package")
def usual_tab(browser):
    """A new tab costs more than most tests. They can share one, since each port has storage of its own."""
    return Tab(browser.new_context(locale="en"))


@pytest.fixture
def visit(browser, usual_tab):
    """Opens a reviewer's page, and fails the test on any fault that its tab notes."""
    tabs = []
    usual_tab.faults.clear()
    with ExitStack() as opened:

        def open_page(client, reviewer="first", fragment="", size=(1280, 800), beside=None, **options):
            if beside:
                tab = Tab(beside.context, reviewer)
                opened.callback(tab.page.close)
            elif tabs or options or reviewer != "first" or client.address in usual_tab.addresses:
                tab = Tab(opened.enter_context(browser.new_context(**{"locale": "en", **options})), reviewer)
            else:
                tab = usual_tab
                opened.callback(tab.page.goto, "about:blank")
            tabs.append(tab)
            return tab.open(client.address, fragment, size)

        yield open_page
    assert [fault for tab in tabs for fault in tab.faults] == []
