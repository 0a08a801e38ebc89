"""A stand-in for Cellar on a local port: SPARQL by a real engine, content negotiation, and its limits and faults."""

import io
import json
import re
import threading
import time
import zipfile
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

import pyoxigraph

HOST = "http://publications.europa.eu"
RESULTS = "application/sparql-results+json"
MEDIA_TYPES = {"xhtml": "application/xhtml+xml", "html": "text/html", "fmx4": "application/xml"}
MEDIA_TYPES |= {"html_simpl": "text/html", "xhtml_simpl": "application/xhtml+xml"}
MEDIA_TYPES |= {"docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document"}
_PREFIXES = f"""@prefix cdm: <{HOST}/ontology/cdm#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix lang: <{HOST}/resource/authority/language/> . @prefix type: <{HOST}/resource/authority/resource-type/> .
@prefix ev: <http://eurovoc.europa.eu/> .
"""


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    headers: dict = {}  # noqa: RUF012


class Request(NamedTuple):
    time: float
    path: str
    headers: dict
    query: str  # empty unless it is SPARQL


def xhtml(text):
    return f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title>L.xml</title></head><body><p>{text}</p></body></html>'.encode()


@dataclass
class Work:
    celex: str
    date: str = "2020-03-05"
    concepts: tuple = ("5181", "c_5a195ffd")
    type: str = "REG"
    languages: tuple = ("eng",)
    files: dict | None = None  # format to the bodies of its items; by default one XHTML file
    negotiable: bool = True  # if not, only the items' own URIs answer
    hidden: bool = False

    def items(self, language):
        return {"xhtml": [xhtml(f"The text of {self.celex} in {language}.")]} if self.files is None else self.files


@dataclass
class Cellar:
    """`fault(request, proper)` may return an Answer to send in place of `proper()`."""

    works: list = field(default_factory=list)
    fault: object = None
    log: list | None = field(default_factory=list)

    def __post_init__(self):
        self._store, self._by_celex, works, self.works = pyoxigraph.Store(), {}, self.works, []
        self.add(works)

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.cellar = self
        self._server.handle_error = lambda *_: None  # a killed client resets its connection
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, works):
        turtle = [_PREFIXES]
        for work in works:
            self._by_celex.setdefault(work.celex, len(self.works))
            turtle += _turtle(work, f"{HOST}/resource/cellar/w{len(self.works)}")
            self.works.append(work)
        self._store.load("\n".join(turtle), pyoxigraph.RdfFormat.TURTLE)

    def downloads(self):
        return [request for request in self.log if not request.query]

    def answer(self, request):
        if self.log is not None:
            self.log.append(request)

        def proper():
            return self._sparql(request.query) if request.path == "/webapi/rdf/sparql" else self._rest(request)

        return (self.fault and self.fault(request, proper)) or proper()

    def _sparql(self, query):
        if "ORDER BY" in query and sum(map(int, re.findall(r"(?:LIMIT|OFFSET) (\d+)", query))) > 10_000:
            return Answer(500, b"Virtuoso 22023 Error SR353: too many rows to sort")
        # To Virtuoso, a plain literal is not the xsd:string that the store holds.
        query = re.sub(r'"(\d{5}[A-Z][^"]*)"(?=[ }])', r'"\1"@plain', query)
        try:
            rows = self._store.query(query).serialize(format=pyoxigraph.QueryResultsFormat.JSON)
        except SyntaxError as error:
            return Answer(400, f"Virtuoso 37000 Error SP030: {error}".encode())
        return Answer(200, b"\n" + rows.replace(b'"value":"true"', b'"value":"1"'), {"Content-Type": RESULTS})

    def _rest(self, request):
        accept, language = request.headers.get("Accept", ""), request.headers.get("Accept-Language", "")
        if found := re.fullmatch(r"/resource/cellar/w(\d+)\.(\w+)\.(\w+)/(?:DOC_(\d+)|zip)", request.path):
            bodies = self.works[int(found[1])].items(found[2])[found[3]]
            if not found[4]:
                return Answer(200, _zipped(bodies), {"Content-Type": "application/zip;charset=UTF-8"})
            media_type = MEDIA_TYPES.get(found[3], "application/pdf")
            return Answer(200, bodies[int(found[4]) - 1], {"Content-Type": f"{media_type};charset=UTF-8"})
        if found := re.fullmatch(r"/resource/cellar/w(\d+)", request.path):
            number = int(found[1])
        elif found := re.fullmatch(r"/resource/celex/([\w%.-]+)", request.path):
            number = self._by_celex.get(unquote(found[1]))
        if not found or number is None:
            return Answer(404, b"Resource [system 'celex' - id '?'] not found.")
        if len(language) != 3 or re.search(r"(pdf|xml);mtype|zip;type", accept):
            return Answer(400, b"Illegal accept header")
        work = self.works[number]
        files = work.items(language) if work.negotiable and language in work.languages else {}
        kinds = {"application/xhtml+xml": "xhtml", "text/html;q=0.9": "html", MEDIA_TYPES["docx"]: "docx"}
        kinds |= {"text/html;type=simplified": "html_simpl", "application/xhtml+xml;type=simplified": "xhtml_simpl"}
        for wanted in accept.split(", "):
            if (kind := kinds.get(wanted, wanted.rpartition("type=")[2])) in files:
                return _point_to(f"{HOST}/resource/cellar/w{number}.{language}.{kind}", len(files[kind]), wanted)
        return Answer(404, b"cellar identifier does not hold a content datastream of the requested type")


def _point_to(manifestation, count, wanted):
    if count == 1 or "zip" in wanted:
        return Answer(303, headers={"Location": f"{manifestation}/{'zip' if 'zip' in wanted else 'DOC_1'}"})
    items = (
        f'<li title="item"><a href="{manifestation}/DOC_{n}">file</a><ul><li title="stream_order">{n}</li></ul></li>'
        for n in range(count, 0, -1)
    )
    return Answer(300, f"<html><body><ul>{''.join(items)}</ul></body></html>".encode(), {"Content-Type": "text/html"})


def _zipped(bodies):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for number, body in enumerate(bodies):
            archive.writestr(f"L_{number}.xml", body)
    return stream.getvalue()


def _turtle(work, uri):
    yield f"<{uri}> cdm:resource_legal_id_celex {json.dumps(work.celex)} ."
    yield f"<{uri}> cdm:work_has_resource-type type:{work.type} ."
    yield from (f'<{uri}> cdm:work_date_document "{date}"^^xsd:date .' for date in work.date.split())
    yield from (f"<{uri}> cdm:work_is_about_concept_eurovoc ev:{concept} ." for concept in work.concepts)
    if work.hidden:
        yield f"<{uri}> cdm:do_not_index true ."
    for language in work.languages:
        version = f"{uri}.{language}"
        yield f"<{version}> cdm:expression_belongs_to_work <{uri}> ."
        yield f"<{version}> cdm:expression_uses_language lang:{language.upper()} ."
        yield f"<{version}> cdm:expression_title {json.dumps(f'Title of {work.celex} in {language}')} ."
        for kind, bodies in work.items(language).items():
            yield f"<{version}.{kind}> cdm:manifestation_manifests_expression <{version}> ."
            yield f'<{version}.{kind}> cdm:manifestation_type "{kind}" .'
            for number in range(1, len(bodies) + 1):
                yield f"<{version}.{kind}/DOC_{number}> cdm:item_belongs_to_manifestation <{version}.{kind}> ."


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1  # headers and body leave together, or each reply waits 40 ms for an acknowledgement
    disable_nagle_algorithm = True

    def do_GET(self):
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        request = Request(time.monotonic(), self.path, dict(self.headers), form.get("query", [""])[0])
        status, body, headers = self.server.cellar.answer(request)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = "Content-Length" in headers  # a fault that promises more than it sends

    do_POST = do_GET

    def log_message(self, *_):
        pass
