"""A real server for each test, on its own port and database, over models that are opened once."""

import socket
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest
import requests
import uvicorn
from support import ROOT

from lexrubric import Document, open_thesaurus
from lexrubric.api.precedents import index
from lexrubric.api.reviewing import Review
from lexrubric.api.serving import Indexer
from lexrubric.service.app import create_app
from lexrubric.thesaurus import Concept

ACT = (ROOT / "examples" / "act.txt").read_text(encoding="utf-8")
HONEY = "1907"


class Client(requests.Session):
    def __init__(self, port, review):
        super().__init__()
        self.port, self.review, self.address, self.trust_env = port, review, f"http://127.0.0.1:{port}", False

    def request(self, method, path, **options):
        return super().request(method, self.address + path, timeout=120, **options)

    def queue(self, text=ACT, **fields):
        """Add a text, and return its address."""
        reply = self.post("/api/review/documents", json={"text": text, **fields})
        return f"/api/review/documents/{reply.json()['key']}"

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
    cases = [
        Document("The packer sold honey diluted with sugar syrup and hid its origin. " * 3, "Syrup case", "syrup"),
        Document("The pilot landed the aircraft without clearance from the tower. " * 3, "Landing case", "landing"),
        Document("A tenant withheld rent because the roof leaked all winter long. " * 3, "Roof case", "roof"),
    ]
    index(cases, folder, text_only=True, jobs=1)
    return Indexer(thesaurus=thesaurus, index=folder)


@pytest.fixture
def serve(indexer, tmp_path):
    with ExitStack() as running:

        def start(indexer=indexer, **options):
            review = Review(tmp_path / "data", indexer)
            running.callback(review.store.close)
            listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            app = create_app(review, **options)
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none", lifespan="off"))
            threading.Thread(target=server.run, args=([listener.dup()],), daemon=True).start()
            running.callback(setattr, server, "should_exit", True)
            return running.enter_context(Client(listener.getsockname()[1], review))

        yield start


@pytest.fixture
def client(serve):
    return serve()
