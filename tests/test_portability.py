"""What differs between computers. scripts/check_packages.py tries a read-only installation as well."""

import json
import re

import pytest
from support import ROOT, json_lines, run_cli

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TITLE = "Règlement – Κανονισμός on honey"


def run_in_ascii(*arguments):
    """Python also names each line that opens a text file in the locale's encoding, and none may be ours."""
    done = run_cli(*arguments, env=ASCII | {"PYTHONWARNDEFAULTENCODING": "1"})
    warned = re.findall(r"^(.+):\d+: EncodingWarning", done.stderr, re.MULTILINE)
    assert [path for path in warned if path.startswith(str(ROOT / "src"))] == []
    return done


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "textes légaux").mkdir()
    text = (ROOT / "examples" / "act.txt").read_text("utf-8")
    (folder / "μέλι.json").write_text(json.dumps({"title": TITLE, "text": text}), "utf-8")
    return folder


@pytest.mark.parametrize("command", ["suggest", "catchphrases", "read"])
def test_an_ascii_locale_changes_no_result(folder, command):
    usual = run_cli(command, folder)
    printed = run_in_ascii(command, folder)
    run_in_ascii(command, folder, "-o", output := folder.parent / "résultats.jsonl")

    assert (json_lines(usual.stdout)[0]["id"], json_lines(usual.stdout)[0]["title"]) == ("μέλι.json", TITLE)
    assert printed.stdout == output.read_text("utf-8") == usual.stdout


@pytest.mark.parametrize("arguments", [["--help"], ["suggest", "--help"], ["thesaurus", "search", "café"]])
def test_an_ascii_locale_can_show_every_message(arguments):
    assert run_in_ascii(*arguments).returncode in (0, 1)


def test_no_module_needs_posix():
    posix_only = re.compile(
        r"^\s*(?:import|from) (?:fcntl|grp|multiprocessing|pty|pwd|resource|termios)\b"
        r"|os\.fork|[\"']/(?:tmp|dev|proc)/",
        re.MULTILINE,
    )
    assert [path.name for path in ROOT.glob("src/**/*.py") if posix_only.search(path.read_text("utf-8"))] == []
