import gzip
import io
import subprocess
import sys
import threading
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import openpyxl
import pytest
from support import OLD_LIBXML2

from lexrubric import Failure
from lexrubric.readers import limits, read_all_bytes

SENTENCE = "Growers shall warn every beekeeper before they spray an orchard."


def outcome(data):
    (found,) = read_all_bytes(data, "file")
    return found.cause if isinstance(found, Failure) else found.text


def test_xml_reads_no_file_and_makes_no_request(tmp_path):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    (secret := tmp_path / "secret.txt").write_text("SECRET")
    (dtd := tmp_path / "act.dtd").write_text('<!ENTITY e "SECRET">')
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/act.dtd"
        for declaration in (
            *(f'[<!ENTITY e SYSTEM "{place}">]' for place in (secret.as_uri(), url)),
            *(f'SYSTEM "{place}"' for place in (dtd.as_uri(), url)),
            *(f'[<!ENTITY % p SYSTEM "{place}"> %p;]' for place in (dtd.as_uri(), url)),
        ):
            assert "SECRET" not in outcome(f"<!DOCTYPE law {declaration}><law><p>{SENTENCE} &e;</p></law>".encode())
        named = f'<!DOCTYPE law SYSTEM "{url}"><law><p>{SENTENCE} Caf&eacute;</p></law>'
        assert outcome(named.encode()) == f"{SENTENCE} Café"
        server.shutdown()
    assert not requests


def test_deep_nesting_is_refused_and_sloppy_html_is_not(make):
    archive = b"Bees."
    for _ in range(limits.NESTING + 1):
        archive = make.zip({"inner": archive})

    assert "nested deeper" in outcome(archive)
    assert "nested deeper" in outcome(b"<law>" * 5000 + b"</law>" * 5000)
    deep = outcome(b"<html>" + b"<div>" * 5000 + b"Bees.")
    assert deep == "Bees." if OLD_LIBXML2 else "nested deeper" in deep
    assert outcome(b"<html>" + b"<font>" * 600 + b"Bees.") == "Bees."


def test_an_act_twice_as_long_as_any_real_one_is_read():
    assert len(outcome(b"<html>" + f"<p>{SENTENCE}</p>".encode() * 100_000)) > 6_000_000


def far_corners():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "text"
    book.save(stream)
    return stream.getvalue()


def zip_bomb():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a", "w") as file:
        for _ in range(101):
            file.write(b"a" * 1_000_000)
    return stream.getvalue()


def pdf_bomb():
    packer = zlib.compressobj(1)
    content = b"".join(packer.compress(b" " * 1_000_000) for _ in range(250)) + packer.flush()
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n" % len(content)
        + content
        + b"\nendstream endobj\ntrailer<</Root 1 0 R>>"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_oversized_input_is_refused_under_a_memory_cap(tmp_path):
    import resource

    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    megabyte = gzip.compress(b"a" * 1_000_000)
    files = {
        "entities.xml": f'<!DOCTYPE law [<!ENTITY e0 "bees">{entities}]><law>&e10;</law>'.encode(),
        "corners.xlsx": far_corners(),
        "line.jsonl.gz": gzip.compress(b'{"text": "') + megabyte * 5000,
        "member.zip": zip_bomb(),
        "stream.pdf": pdf_bomb(),
        "tags.html": b"<html>" + b"<br>" * (limits.TAGS + 1),
        "text.gz": megabyte * 5000,
        "huge.pdf": b"%PDF-1.7\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "huge.pdf").open("ab") as sparse:
        sparse.truncate(5_000_000_000)

    done = subprocess.run(
        [sys.executable, "-m", "lexrubric", "read", ".", "--jobs", "1"],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000)),
        capture_output=True,
        text=True,
    )

    causes = done.stderr.splitlines()
    assert (done.returncode, done.stdout, len(causes)) == (1, "", len(files)), done.stderr
    assert all("limit" in cause or "oversized" in cause for cause in causes), done.stderr


@pytest.mark.parametrize(
    ("start", "piece", "end"),
    [
        ("<html><p>", "<script>a</script>", ""),
        ("<html><pre>", "<b>a</b>", ""),
        ("<akomaNtoso><p>", "<authorialNote>a</authorialNote>", "</p></akomaNtoso>"),
        ("<law><p>", "<del>a</del>", "</p></law>"),
        ("<law><p>", "<footnote>a</footnote>", "</p></law>"),
    ],
)
def test_fifty_thousand_siblings_are_read(start, piece, end):
    assert outcome(f"{start}{f'{piece} {SENTENCE}' * 50_000}{end}".encode()).count(SENTENCE) == 50_000


@pytest.mark.parametrize("root", ["<html>", '<?xml version="1.0"?><law>'])
def test_fifty_thousand_attributes_are_refused(root):
    attributes = " ".join(f'a{number}="1"' for number in range(50_000))
    assert "more attributes on one element" in outcome(f"{root}<p {attributes}>Bees.".encode())


@pytest.mark.parametrize("root", ["html", "law"])
def test_a_hundred_attributes_before_a_long_text_are_read(root):
    attributes = " ".join(f'a{number}="1"' for number in range(100))
    assert outcome(f"<{root}><p {attributes}>{SENTENCE * 100}</p></{root}>".encode()) == SENTENCE * 100
