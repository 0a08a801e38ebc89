import os
import subprocess
import sys
import textwrap

import pytest
from click.testing import CliRunner
from support import json_lines, run_cli

import lexrubric
from lexrubric import Document, Failure
from lexrubric.cli.read import read as read_command
from lexrubric.errors import InputError


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def test_ids_are_relative_to_the_folder_or_archive(tmp_path, make):
    archive = make.zip({"x/c.txt": "Wax.", "__MACOSX/._c.txt": "", "d.zip": make.zip({"e.txt": "Hives."})})
    clutter = {".DS_Store": b"\0", "~$open.docx": b"\0", "p_files/logo.png": b"\x89PNG"}
    fill(tmp_path, {"b.zip": archive, "a/é.txt": b"Bees.", "p.html": b"<p>Honey.</p>", **clutter})

    assert [d.id for d in lexrubric.read_all(tmp_path)] == ["a/é.txt", "b.zip/d.zip/e.txt", "b.zip/x/c.txt", "p.html"]
    assert [d.id for d in lexrubric.read_all(tmp_path / "b.zip")] == ["d.zip/e.txt", "x/c.txt"]


def test_one_bad_input_never_stops_a_batch(tmp_path):
    fill(tmp_path, {"empty.txt": b"", "good.txt": b"Bees."})
    (tmp_path / "nothing").mkdir()
    done = run_cli("read", "empty.txt", "missing.txt", "nothing", "good.txt", "-", stdin=b"Wax.", cwd=tmp_path)

    assert done.returncode == 1
    assert [(record["id"], record["text"]) for record in json_lines(done.stdout)] == [
        ("good.txt", "Bees."),
        ("-", "Wax."),
    ]
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == ["empty.txt", "missing.txt", "nothing"]


@pytest.mark.parametrize("format", ["docx", "pdf"])
def test_standard_input_takes_any_format(act, format):
    assert json_lines(run_cli("read", "-", stdin=act.files[format]).stdout)[0]["title"] == act.title


def test_patterns_are_expanded_where_the_shell_does_not(tmp_path):
    fill(tmp_path, {"a.txt": b"Bees.", "b.txt": b"Wax.", "c.md": b"Honey."})
    assert [document.text for document in lexrubric.read_all(tmp_path / "*.txt")] == ["Bees.", "Wax."]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, named pipes and arbitrary bytes in names")
def test_odd_folder_entries(tmp_path):
    fill(tmp_path, {os.fsdecode(b"caf\xe9.txt"): b"Bees."})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "nowhere").symlink_to("gone")
    os.mkfifo(tmp_path / "pipe")
    document, *failures = lexrubric.read_all(tmp_path)

    assert document.id.encode().startswith(b"caf")
    assert [(type(failure), failure.id) for failure in failures] == [(Failure, "nowhere"), (Failure, "pipe")]


def test_a_celex_number_is_fetched_in_the_commands_language(monkeypatch):
    def fetch_one(celex, lang, endpoint):
        if celex == "32031R0013":
            raise InputError("no such act")
        return Document(f"{lang} from {endpoint}", id=celex, lang=lang)

    monkeypatch.setattr("lexrubric.eurlex.collector.fetch_one", fetch_one)
    arguments = ["CELEX:32031r0012", "celex:32031R0013", "--lang", "FR", "--endpoint", "http://localhost"]
    done = CliRunner().invoke(read_command, arguments)

    assert done.exit_code == 1
    assert [(r["id"], r["text"]) for r in json_lines(done.stdout)] == [("32031R0012", "fr from http://localhost")]
    assert lexrubric.read("celex:32031R0012", endpoint="http://localhost").lang == "en"


def run_script(tmp_path, script):
    (tmp_path / "script.py").write_text(textwrap.dedent(script))
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_small_job_loads_no_pool_and_no_other_format(tmp_path):
    fill(tmp_path, {"acts/a.txt": b"Bees.", "acts/b.txt": b"Wax."})
    script = """
        import sys, lexrubric
        heavy = {"lexrubric.readers.processes", "lxml", "pypdfium2", "numpy"}
        print(len(list(lexrubric.read_all("acts"))), *heavy & {*sys.modules})
    """
    assert run_script(tmp_path, script) == ["2"]


def test_processes_keep_the_order_need_no_main_guard_and_survive_a_crash(tmp_path, act):
    fill(tmp_path, {f"acts/{n:03}": act.files["pdf" if n % 2 else "akn"] for n in range(100)})
    script = """
        import os, sys, lexrubric
        from lexrubric.readers import pool, origin

        class Crash:  # ends the process that receives it, as a fault in a parser's library would
            def __reduce__(self): return os._exit, (9,)
            def __len__(self): return 1

        print("started")
        pool._SECONDS_ALONE = 0
        shared, alone = (list(lexrubric.read_all("acts", jobs=jobs)) for jobs in (2, 1))
        print(shared == alone, "lexrubric.readers.processes" in sys.modules)
        pool._BATCH_FILES = 2
        parts = [b"a", Crash(), b"c", b"d"]
        files = [origin.Unparsed("text", (part,), origin.Origin.named("")) for part in parts]
        print(*(getattr(item, "text", "failed") for item in pool.parse_all(files, 2)))
    """
    assert run_script(tmp_path, script) == ["started", "True", "True", "a", "failed", "c", "d"]
