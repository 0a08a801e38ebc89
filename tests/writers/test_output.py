import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import json_lines, run_cli, write_corpus

import lexrubric
from lexrubric import Document, Result
from lexrubric.api.writing import write
from lexrubric.errors import LexrubricError, UsageError
from lexrubric.models import SHIPPED

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or POSIX permissions")


@pytest.fixture
def act(tmp_path):
    (path := tmp_path / "act.txt").write_text(
        "Bees Act 2031\nArticle 1\nHives \x1b]0;x\x07are \x9bregistered.", "utf-8"
    )
    return path


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.CSV", b"\xef\xbb\xbfid,"),
        ("a.xlsx", b"PK"),
        ("a.ttl", b"@prefix"),
        ("a.html", b"<!DOCTYPE"),
        ("a.jsonl", b"{"),
        ("a.json", b"["),
    ],
)
def test_the_suffix_picks_the_format(sample, tmp_path, name, start):
    assert write(sample.results["concepts"], tmp_path / name) == 1
    assert (tmp_path / name).read_bytes().startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_output_can_be_compressed(sample, tmp_path):
    write(sample.results["concepts"], tmp_path / "a.jsonl.gz")
    assert gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()) == sample.written("concepts", "jsonl")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "a.xml"], "--format akn or --format marcxml"),
        (["--format", "akn"], "no place for text"),
        (["-o", "missing/a.csv"], "cannot be written"),
        (["-o", "."], "cannot be written"),
    ],
)
def test_a_wrong_output_is_refused_before_any_input_is_read(tmp_path, arguments, message):
    done = run_cli("read", "nothing.txt", *arguments, cwd=tmp_path)

    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "nothing.txt" not in done.stderr


def test_an_input_is_never_overwritten(act):
    before = act.read_bytes()
    for given in (act, act.parent):
        assert run_cli("read", given, "-o", "act.txt", cwd=act.parent).returncode == 2
    with pytest.raises(UsageError, match="among the inputs"):
        write(lexrubric.read_all(act), act)
    assert act.read_bytes() == before


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_interrupted_run_leaves_the_earlier_file(sample, tmp_path, name):
    def interrupted():
        yield sample.results["concepts"][0]
        raise KeyboardInterrupt

    (output := tmp_path / name).write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write(interrupted(), output)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_mistyped_input_leaves_the_earlier_file(tmp_path):
    (output := tmp_path / "a.jsonl").write_text("earlier")
    assert run_cli("read", "typo.txt", "-o", output).returncode == 1
    assert output.read_text() == "earlier"


def test_a_locked_file_loses_no_work(sample, tmp_path, monkeypatch):
    (output := tmp_path / "a.csv").write_text("open in Excel")
    replace = Path.replace

    def locked(path, target):  # as Windows answers
        if target == output:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(LexrubricError, match=r"saved in .*a-2\.csv"):
        write(sample.results["concepts"], output)

    assert output.read_text() == "open in Excel"
    assert (tmp_path / "a-2.csv").read_bytes() == sample.written("concepts", "csv")


@posix
def test_a_private_file_stays_private(sample, tmp_path):
    (output := tmp_path / "a.csv").touch(0o600)
    write(sample.results["concepts"], output)
    assert output.stat().st_mode & 0o777 == 0o600


def test_notes_and_repeated_ids_are_logged_and_then_counted(sample, caplog):
    results = [Result(Document("Bees.", id="a", source=f"line {n}", notes=("a scan\x1b",))) for n in range(25)]

    assert len(sample.written("text", "jsonl", results).splitlines()) == 25
    assert caplog.messages[0] == "line 0: a scan"
    assert "line 1: an earlier input has the same id, 'a'" in caplog.text
    assert caplog.messages[20:] == ["... and 15 more notes.", "... and 14 more repeated ids."]


@posix
@pytest.mark.parametrize("arguments", [[], ["--format", "jsonl"], ["--format", "csv"]])
def test_a_terminal_gets_a_table_and_no_control_characters(act, arguments):
    import pty

    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-m", "lexrubric", "read", act, *arguments], stdout=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)

    assert "registered" in shown
    assert not set("\x1b\x07\x9b") & set(shown)
    assert ("\r\nBees Act 2031\r\n" in shown) == (not arguments)


def test_a_pipe_gets_utf8_json_lines_whatever_the_locale(act):
    done = run_cli("read", act, env={"PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert json_lines(done.stdout)[0]["text"] == act.read_text("utf-8")


def test_a_closed_pipe_ends_quietly(tmp_path):
    corpus = write_corpus(tmp_path / "a.jsonl", [{"id": n, "lang": "en", "text": "Bees. " * 500} for n in range(500)])
    command = [sys.executable, "-m", "lexrubric", "read", corpus]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_redirected_into_the_folder_is_not_read(act):
    with (act.parent / "z.jsonl").open("wb") as output:
        subprocess.run([sys.executable, "-m", "lexrubric", "read", act.parent], stdout=output, check=True)
    assert len((act.parent / "z.jsonl").read_bytes().splitlines()) == 1


@pytest.mark.parametrize("option", ["--thesaurus", "--exclude-file"])
def test_a_file_given_as_an_option_is_never_overwritten(act, option):
    content = "<http://x.example/1>\thive\n" if option == "--thesaurus" else "honey\n"
    (file := act.with_name("list.tsv")).write_text(content)
    done = run_cli("suggest", act, option, file, "-o", "list.tsv", cwd=act.parent)

    assert (done.returncode, file.read_text()) == (2, content)
    assert "among the inputs" in done.stderr


def test_no_model_index_or_thesaurus_is_overwritten_however_the_results_come(act, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXRUBRIC_DATA", str(tmp_path / "data"))
    (vocabulary := tmp_path / "hives.tsv").write_text("<http://x.example/1>\thive\n")
    lexrubric.import_thesaurus(vocabulary, lang="en")
    model = shutil.copytree(SHIPPED / "catchphrases", tmp_path / "model")
    lexrubric.index(act, tmp_path / "index", text_only=True)
    for results, output in [
        (lexrubric.catchphrases_all(act, model=model), model / "manifest.json"),
        (lexrubric.similar_all(act, tmp_path / "index"), tmp_path / "index" / "catalogue.sqlite"),
        (lexrubric.suggest_all(act, thesaurus=lexrubric.open_thesaurus(vocabulary), lang="en"), vocabulary),
        (lexrubric.read_all(act), next((tmp_path / "data").rglob("*.zip"))),
    ]:
        before = output.read_bytes()
        with pytest.raises(UsageError, match="among the inputs"):
            write(list(results), output, format="jsonl")
        assert output.read_bytes() == before


def test_a_locked_file_is_found_before_the_work(sample, tmp_path, monkeypatch, caplog):
    (output := tmp_path / "a.csv").write_text("open in Excel")
    open_file = Path.open

    def locked(path, mode="r", *rest, **named):
        if path == output and mode == "ab":
            raise PermissionError(13, "Permission denied")
        return open_file(path, mode, *rest, **named)

    def work():
        assert "open in another program" in caplog.text
        monkeypatch.undo()  # the user closes it
        yield sample.results["concepts"][0]

    monkeypatch.setattr(Path, "open", locked)
    write(work(), output)
    assert "apiculture" in output.read_text("utf-8")


@posix
@pytest.mark.parametrize("name", ["a.xlsx", "a.html", "a.parquet", "a.csv.gz"])
def test_a_full_disk_gives_one_message_and_leaves_the_earlier_file(tmp_path, name):
    import resource

    corpus = write_corpus(tmp_path / "a.jsonl", [{"lang": "en", "text": os.urandom(500).hex()} for _ in range(900)])
    (output := tmp_path / name).write_text("earlier")
    done = subprocess.run(
        [sys.executable, "-m", "lexrubric", "read", "-", "-o", output],
        input=corpus.read_text(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert (done.returncode, len(done.stderr.splitlines()), output.read_text()) == (1, 1, "earlier"), done.stderr
    assert "cannot be written" in done.stderr
    assert set(tmp_path.iterdir()) == {corpus, output}
