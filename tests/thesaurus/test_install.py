import io
import json
import shutil
import threading
import zipfile
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support import ROOT, run_cli

from lexrubric.api.thesaurus import import_thesaurus, open_thesaurus, update_thesaurus
from lexrubric.errors import LexrubricError, ModelError, UsageError
from lexrubric.thesaurus import Concept, Thesaurus, installed_thesaurus, shipped_thesaurus
from lexrubric.thesaurus.store import installing, stored_path, thesaurus_folder

TENANCY = ROOT / "examples" / "tenancy-vocabulary.ttl"


def release(version, *, without=(), extra=""):
    """A whole release: every shipped id, with a made-up Dutch name."""
    ids = [id for id in shipped_thesaurus().concepts if id not in without]
    concepts = "".join(f'ev:{id} a skos:Concept ; skos:prefLabel "begrip {id}"@nl .\n' for id in ids)
    return f'ev:100141 a skos:ConceptScheme ; owl:versionInfo "{version}" .\n{concepts}{extra}'


def zipped(path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(path, path.name)
    return packed.getvalue()


@pytest.fixture
def server(monkeypatch):
    """Serves `server.reply`, a status, headers and a body, behind a redirect."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            local.asked.append((self.path, self.headers["Proxy-Authorization"]))
            status, headers, body = local.reply if self.path.endswith("/file") else (302, {"Location": "/file"}, b"")
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.asked = []
        local.url = f"http://127.0.0.1:{local.server_port}/handler?fileName=release.zip"
        threading.Thread(target=local.serve_forever, args=(0.01,), daemon=True).start()
        yield local
        local.shutdown()


def test_update_keeps_what_the_new_release_leaves_unsaid(server, turtle):
    import_thesaurus(turtle(release("1.0", extra="ev:10 dct:isReplacedBy ev:11 .")))
    server.reply = (200, {}, zipped(turtle(release("2.0", without=["5181"]))))

    done = run_cli("thesaurus", "update", "--url", server.url)
    thesaurus = open_thesaurus()

    assert done.returncode == 0 and "Installed EuroVoc 2.0" in done.stderr
    assert thesaurus.current("10") == "11"
    assert thesaurus.concepts["5181"].deprecated
    assert thesaurus.concepts["5181"].labels == {"en": "data protection", "nl": "begrip 5181"}
    assert not thesaurus.concepts["11"].deprecated


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((503, {}, b""), "answered 503"),
        ((407, {}, b""), "proxy wants a user name"),
        ((200, {"Content-Type": "text/html"}, b"<html>Maintenance</html>"), "web page"),
        ((200, {"Content-Length": 9000}, b"PK\3\4"), "connection broke"),
        ((200, {}, b"PK\3\4 cut short"), "damaged"),
        ((200, {}, b""), "damaged"),
        ((200, {}, zipped(TENANCY)), "another vocabulary"),
    ],
)
def test_a_failed_update_changes_nothing(server, turtle, data_folder, reply, cause):
    import_thesaurus(turtle('ev:10 a skos:Concept ; skos:prefLabel "binnenhandel"@nl .'))
    before = {path: path.read_bytes() for path in data_folder.rglob("*") if path.is_file()}
    server.reply = reply

    with pytest.raises(LexrubricError, match=f"{cause}.*Nothing was changed"):
        update_thesaurus(server.url)

    assert before and before == {path: path.read_bytes() for path in data_folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("typed", "meant"), [("p%40ss", "p@ss"), ("hesló€ž", "hesló€ž"), ("%C5%BE", "ž")])
def test_update_goes_through_the_proxy_that_the_system_names(server, turtle, monkeypatch, typed, meant):
    server.reply = (200, {}, zipped(turtle('ev:10 a skos:Concept ; skos:prefLabel "binnenhandel"@nl .')))
    monkeypatch.setenv("http_proxy", f"ann:{typed}@127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "")

    assert update_thesaurus(server.url).concepts["10"].labels["nl"] == "binnenhandel"
    assert server.asked[0] == (server.url, "Basic " + b64encode(f"ann:{meant}".encode()).decode())


def test_an_excerpt_retires_nothing(turtle, caplog):
    thesaurus = import_thesaurus(turtle('ev:10 a skos:Concept ; skos:prefLabel "binnenhandel"@nl .'))

    assert thesaurus.concepts["10"].labels == {"en": "domestic trade", "nl": "binnenhandel"}
    assert not thesaurus.concepts["5181"].deprecated
    assert "only part of EuroVoc" in caplog.text


def test_another_vocabulary_never_displaces_one(turtle):
    other = turtle(':a a skos:Concept ; skos:prefLabel "quay"@en .', "eurovoc.ttl")
    import_thesaurus(other)
    import_thesaurus(TENANCY)

    assert installed_thesaurus() is None
    assert installed_thesaurus("Tenancy-Vocabulary", ["fr"]).concepts["rent"].labels == {"fr": "loyer"}
    with pytest.raises(UsageError, match="not EuroVoc"):
        import_thesaurus(other, name="EUROVOC", replace=True)
    with pytest.raises(UsageError, match="Another vocabulary is installed"):
        import_thesaurus(other, name="tenancy-vocabulary")
    assert list(import_thesaurus(other, name="tenancy-vocabulary", replace=True).concepts) == ["a"]


def test_a_damaged_installation_is_named_and_can_be_replaced():
    import_thesaurus(TENANCY, name="ours/2")
    stored_path("ours/2").write_bytes(b"PK")

    with pytest.raises(ModelError, match="--replace"):
        installed_thesaurus("ours/2")
    assert import_thesaurus(TENANCY, name="ours/2", replace=True) == installed_thesaurus("ours/2")


def test_knowing_adds_ids_and_replacements_but_the_release_has_the_last_word():
    concepts = {id: Concept(id, f"http://x.org/{id}", {"en": id}) for id in "abd"}
    concepts["c"] = Concept("c", "http://x.org/c", {"en": "c"}, replaced_by=["d"])
    thesaurus = Thesaurus("v", "1", concepts).knowing(["new"], {"a": "b", "c": "b", "d": "c", "old": "a"})

    assert thesaurus.concepts["new"] == Concept("new", "http://x.org/new", {})
    assert thesaurus.replacements == {"a": "b", "c": "d", "old": "b"}


def test_the_first_format_opens_and_a_newer_one_is_left_alone():
    """The stored file is never made again."""
    fresh = import_thesaurus(TENANCY, name="tenancy")
    shutil.copy(Path(__file__).with_name("version-1.zip"), stored_path("tenancy"))
    assert installed_thesaurus("tenancy").concepts == fresh.concepts

    with zipfile.ZipFile(stored_path("tenancy"), "w") as archive:
        archive.writestr("structure", '{"format": 2}')
    with pytest.raises(ModelError, match=r"format 2.*Upgrade lexrubric"):
        import_thesaurus(TENANCY, name="tenancy")


def test_an_import_clears_away_what_a_killed_one_left(turtle):
    import_thesaurus(TENANCY)
    before = set(thesaurus_folder().rglob("*"))
    (thesaurus_folder() / ".eurovoc.zip.0a1b2c3d.tmp").write_bytes(b"PK")
    (thesaurus_folder() / ".downloads").mkdir()
    (thesaurus_folder() / ".downloads" / "release.zip").write_bytes(b"PK")
    import_thesaurus(TENANCY)
    assert set(thesaurus_folder().rglob("*")) == before


def test_a_second_import_is_refused_before_its_file_is_read():
    with installing():
        done = run_cli("thesaurus", "import", "no-such-file.ttl")
    assert done.returncode == 2 and "Another run is writing" in done.stderr


@pytest.mark.parametrize(
    "call", [["search", "rent"], ["show", "rent"], ["show", "rent", "--format", "jsonl"], ["show", "ren"]]
)
def test_a_label_never_acts_on_the_terminal(tmp_path, call):
    record = {
        "id": "1",
        "uri": "http://example.org/1",
        "labels": {"en": "\x1b[2J\x9b31m rent"},
        "alt_labels": {"en": ["rent"]},
    }
    (tmp_path / "v.jsonl").write_text(json.dumps(record))
    done = run_cli("thesaurus", *call, "--thesaurus", tmp_path / "v.jsonl")
    assert "31m rent" in done.stdout + done.stderr
    assert not {"\x1b", "\x9b"} & set(done.stdout + done.stderr)
