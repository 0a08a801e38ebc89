import io
import shutil
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from browsing import corpus, eventually
from PIL import Image, ImageDraw


def report(client, address):
    """Once the upload has ended."""
    eventually(lambda: client.get(address).json()["upload"]["state"] != "running")
    return client.get(address).json()


@pytest.mark.parametrize("route", ["/api/review/files", "/api/concepts/files", "/api/read/files"])
def test_slow_uploads_delay_nothing_else_and_stop_when_their_clients_leave(client, act, slow_files, route):
    connections = [client.send_and_hold(route, "slow.pdf") for _ in range(3)]
    eventually(lambda: len(slow_files) == 3)

    assert "error" not in client.post(route, files={"file": ("a.txt", act)}).json()["results"][0]
    assert client.post("/api/concepts", json={"text": act * 300}).ok
    assert report(client, client.upload({"b.txt": act}))["upload"]["added"] == 1
    assert not any(stop.is_set() for stop in slow_files)
    for connection in connections:
        connection.close()
    eventually(lambda: all(stop.is_set() for stop in slow_files))


def test_a_report_accounts_for_every_file(client, act):
    client.post("/api/review/files?batch=March", files={"file": ("known.txt", act)})
    address = client.upload({"new.txt": act, "known.txt": act, "empty.txt": "", "huge.pdf": None, "lost.txt": None})
    client.post(f"{address}/files?place=0", files={"file": "Sent twice."})
    client.post(f"{address}/files?place=3")
    client.delete(f"{address}/files")
    found = report(client, address)

    assert [found["upload"][name] for name in ("state", "added", "known", "failed")] == ["done", 1, 1, 3]
    codes = {failure["id"]: failure["code"] for failure in found["failures"]}
    assert codes == {"empty.txt": "empty", "huge.pdf": "too-large", "lost.txt": "not-sent"}
    assert [(one["id"], one["batch"]) for one in found["elsewhere"]] == [("known.txt", "March")]


def test_an_upload_that_broke_off_says_how_far_it_got(client, serve, held_after_one_chunk):
    address = client.upload({"corpus.jsonl": corpus(200)})
    assert held_after_one_chunk[0].wait(120)
    found = serve().get(address).json()

    assert [found["upload"][name] for name in ("state", "added", "found")] == ["interrupted", 128, 200]
    assert [failure["code"] for failure in found["failures"]] == ["not-finished"]


@pytest.mark.parametrize("how", ["in the background", "in one request"])
def test_a_batch_that_is_deleted_while_it_loads_stays_deleted(client, held_after_one_chunk, how):
    stored, go_on, done = held_after_one_chunk
    with ThreadPoolExecutor(1) as background:
        if how == "in one request":
            files = {"file": ("corpus.jsonl", corpus(200))}
            background.submit(requests.post, f"{client.address}/api/review/files", files=files)
        else:
            client.upload({"corpus.jsonl": corpus(200)})
        assert stored.wait(120)
        assert client.delete("/api/review/documents?batch=Inbox").ok
        go_on.set()
    assert done.wait(120)
    assert client.get("/api/review/documents").json()["matching"] == 0


def test_a_renamed_batch_gets_the_rest_of_its_upload(client, held_after_one_chunk):
    address = client.upload({"corpus.jsonl": corpus(200)})
    assert held_after_one_chunk[0].wait(120)
    client.patch("/api/review/batch?batch=Inbox", json={"name": "May"})
    held_after_one_chunk[1].set()

    report(client, address)
    batches = client.get("/api/review/documents").json()["batches"]
    assert [(one["batch"], one["total"]) for one in batches] == [("May", 200)]


def test_no_report_keeps_the_name_of_a_deleted_document(client, act, tmp_path):
    report(client, client.upload({"smith-v-jones.txt": act}))
    report(client, client.upload({"smith-v-jones.txt": act}, "April"))
    client.delete("/api/review/documents/1")
    assert b"smith" not in (tmp_path / "data" / "review.sqlite").read_bytes()


@pytest.mark.parametrize("header", ["text", "path"])
@pytest.mark.parametrize("route", ["/api/read/files", "/api/review/files"])
def test_an_uploaded_sheet_makes_the_service_read_no_path(client, tmp_path, route, header):
    (private := tmp_path / "private.txt").write_text("The contents of a private file.")
    sheet, archive = f"id,{header}\n1,{private}\n", io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("sheet.csv", sheet)
    files = [("file", (str(tmp_path / "sheet.csv"), sheet)), ("file", ("sheet.zip", archive.getvalue()))]
    results = client.post(route, params={"path_column": header}, files=files).json()["results"]

    assert len(results) == 2 and {result["code"] for result in results} <= {"path-as-text", "missing-column"}
    assert "contents of a private" not in str(results) and "--path-column" not in str(results)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_an_uploaded_scan_is_read_in_the_language_that_was_chosen(client):
    picture, scan = Image.new("L", (1500, 200), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((40, 60), "Regulation on the labelling of honey and beeswax", "black", font_size=56)
    picture.save(scan, "PDF", resolution=300)
    client.post("/api/review/files?lang=mt", files={"file": ("scan.pdf", scan.getvalue())})
    document = client.get("/api/review/documents/1/text").json()

    assert "labelling of honey" in document["text"] and "OCR" in document["notes"][0]
    assert "Maltese" in document["notes"][0] or b"mlt" in subprocess.check_output(["tesseract", "--list-langs"])
