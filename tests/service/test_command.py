"""`lexrubric serve` as its own process."""

import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
import requests
from support import ROOT, run_cli

from lexrubric.service.server import token_for


@contextmanager
def serving(folder, *options):
    """Yields the printed address, and ends with `kill -9`."""
    command = [sys.executable, "-m", "lexrubric", "serve", "--port", "0", "--data", folder / "data", *options]
    with (folder / "log").open("ab") as log, psutil.Popen(command, stdout=subprocess.PIPE, stderr=log) as process:
        try:
            yield process.stdout.readline().decode().strip()
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def test_an_acknowledged_decision_survives_a_kill_and_another_model(tmp_path, act):
    with serving(tmp_path) as address:
        assert address.startswith("http://127.0.0.1:")
        key = requests.post(f"{address}api/review/documents", json={"text": act}).json()["key"]
        requests.post(f"{address}api/concepts", json={"txet": act})
        requests.get(f"{address}api/thesaurus/search?q=beekeeper")
        change = {
            "reviewer": "first",
            "revision": 0,
            "decisions": [{"kind": "concept", "id": "1907", "verdict": "accepted"}],
        }
        saved = requests.patch(f"{address}api/review/documents/{key}", json=change).json()

    token = "a-token-for-these-tests"
    with serving(tmp_path, "--thesaurus", ROOT / "examples" / "tenancy-vocabulary.ttl", "--token", token) as address:
        root = address.replace("#token=", "token/")
        assert root.endswith(token)
        found = requests.get(f"{root}/api/review/documents/{key}").json()
        assert not requests.get(f"{root}/v1/projects").json()["projects"][0]["project_id"].startswith("eurovoc")

    def kept(sheet):
        return sheet["listing"], {(row["kind"], row["id"]): row | {"domain": ""} for row in sheet["rows"]}

    assert kept(found) == kept(saved)
    assert kept(found)[1]["concept", "1907"]["verdict"] == "accepted"
    assert len((tmp_path / "log").read_text().splitlines()) <= 3
    assert not any(word in (tmp_path / "log").read_text() for word in ("honey", "beekeeper", token))


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "192.0.2.7"])
def test_any_address_but_loopback_gets_a_token(address):
    assert len(token_for(address, None)) >= 32
    assert token_for(address, None) != token_for(address, None)
    assert token_for(address, "a-token-of-my-own-choice") == "a-token-of-my-own-choice"


def test_loopback_needs_no_token():
    assert token_for("127.0.0.1", None) is token_for("::1", None) is None


def test_a_busy_port_and_a_weak_token_get_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run_cli("serve", "--port", taken.getsockname()[1])
    weak = run_cli("serve", "--port", 0, "--token", "short")

    assert (busy.returncode, weak.returncode) == (2, 2)
    assert "--port" in busy.stderr
    assert "16 characters" in weak.stderr


def test_a_standing_block_list_holds_on_every_route(tmp_path, act):
    (listed := tmp_path / "blocked.txt").write_text("honey\n")
    with serving(tmp_path, "--exclude-file", listed) as address:
        own = requests.post(f"{address}api/concepts?exclude=893&threshold=0", json={"text": act}).json()["concepts"]
        annif = requests.post(f"{address}v1/projects/eurovoc-en/suggest", data={"text": act}).json()["results"]
        key = requests.post(f"{address}api/review/documents", json={"text": act}).json()["key"]
        rows = requests.get(f"{address}api/review/documents/{key}").json()["rows"]

    assert own and not {"1907", "893"} & {concept["id"] for concept in own}
    assert {"honey", "labelling"} & {result["label"] for result in annif} == {"labelling"}
    assert {"1907", "893"} & {row["id"] for row in rows} == {"893"}
