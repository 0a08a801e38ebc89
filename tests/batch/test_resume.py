import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from batch.batches import TEXTS, at_line_300, interrupted, records, run_until_line_300
from support import run_cli, write_corpus

import lexrubric
from lexrubric import Document, Result
from lexrubric.api.precedents import remove_from_index, similar_all
from lexrubric.batch import ids, tasks
from lexrubric.batch.values import from_line, pickled, to_line
from lexrubric.errors import UsageError
from lexrubric.models import SHIPPED, save
from lexrubric.readers import Columns, pool
from lexrubric.writers import FORMATS


def partial(output):
    return output.with_name(f"{output.name}.lexrubric-partial")


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.mark.parametrize(
    ("command", "suffix", "signal"),
    [
        ("suggest", ".jsonl", "SIGKILL"),
        ("catchphrases", ".xlsx", "SIGKILL"),
        ("similar", ".html", "SIGKILL"),
        ("read", ".jsonl", "SIGINT"),
    ],
)
def test_a_killed_command_goes_on(corpus, cases, tmp_path, command, suffix, signal):
    (folder := tmp_path / "results").mkdir()
    call = [command, corpus, *(["--in", cases, "--limit", 2] if command == "similar" else []), "-o"]
    whole, output = tmp_path / f"whole{suffix}", folder / f"out{suffix}"
    run_cli(*call, whole)

    killed = run_until_line_300(signal, *call, output)
    assert killed.returncode != 0
    assert ("Go on with --resume" in killed.stderr) == (signal == "SIGINT")
    assert list(folder.iterdir()) == [partial(output)]

    resumed = run_cli(*call, output, "--resume", "--jobs", 1)
    assert "Going on after" in resumed.stderr
    assert (resumed.returncode, resumed.stderr.count("line 7:"), resumed.stderr.count("line 300:")) == (1, 1, 1)
    assert output.read_bytes() == whole.read_bytes()
    assert list(folder.iterdir()) == [output]


@pytest.mark.parametrize(("format", "suffix"), [*((name, "") for name in FORMATS), ("jsonl", ".gz"), ("csv", ".xz")])
def test_every_format_goes_on_and_repeats_no_work(corpus, tmp_path, monkeypatch, format, suffix):
    whole, output = (tmp_path / f"{name}.{format}{suffix}" for name in ("whole", "out"))
    lexrubric.write(lexrubric.suggest_all(corpus, limit=2), whole, format=format)
    with interrupted():
        lexrubric.write(lexrubric.suggest_all(corpus, limit=2), output, format=format)

    worked_on, cut = [], tasks.chunks
    monkeypatch.setattr(tasks, "chunks", lambda items: (worked_on.extend(chunk) or chunk for chunk in cut(items)))
    assert lexrubric.write(lexrubric.suggest_all(corpus, limit=2), output, format=format, resume=True) == 2
    assert output.read_bytes() == whole.read_bytes()
    assert len(worked_on) == 100


@pytest.mark.parametrize("name", ["draft", "journal.jsonl"])
@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(4096) + data[9096:],  # a block that a power cut left unwritten
    ],
)
def test_files_torn_anywhere_lose_and_double_nothing(corpus, tmp_path, name, suffix, damage):
    whole, output = tmp_path / f"whole{suffix}", tmp_path / f"out{suffix}"
    lexrubric.write(lexrubric.read_all(corpus), whole)
    with interrupted():
        lexrubric.write(lexrubric.read_all(corpus), output)
    (file := partial(output) / name).write_bytes(damage(file.read_bytes()))
    with interrupted():  # once more, on the way
        lexrubric.write(lexrubric.read_all(corpus), output, resume=True)

    assert lexrubric.write(lexrubric.read_all(corpus), output, resume=True) == 2
    assert output.read_bytes() == whole.read_bytes()


def test_files_that_are_done_are_not_parsed_again(tmp_path, corpus, monkeypatch):
    for number in range(5):
        (tmp_path / f"{'az'[number > 2]}{number}.html").write_text(f"<p>Bees Act {number}</p>", "utf-8")
    output = tmp_path / "out.jsonl"  # among the inputs, as its partial work is
    with interrupted():
        lexrubric.write(lexrubric.read_all(tmp_path), output)

    parsed, parse = [], pool.parse
    monkeypatch.setattr(pool, "parse", lambda file: parsed.append(file.origin.id) or parse(file))
    assert lexrubric.write(lexrubric.read_all(tmp_path, jobs=1), output, resume=True) == 2
    assert parsed == ["z3.html", "z4.html"]
    assert len(output.read_bytes().splitlines()) == 403


def assert_refused(what, batch, output, **options):
    before = (partial(output) / "journal.jsonl").read_bytes()
    with pytest.raises(UsageError, match=f"Cannot resume: the {what} changed"):
        lexrubric.write(batch, output, resume=True, **options)
    assert (partial(output) / "journal.jsonl").read_bytes() == before
    assert not output.exists()


def test_other_options_are_refused(corpus, output):
    with interrupted():
        lexrubric.write(lexrubric.suggest_all(corpus), output)

    assert_refused("options", lexrubric.suggest_all(corpus, limit=3), output)
    assert_refused("output format", lexrubric.suggest_all(corpus), output, format="csv")
    assert_refused("command", lexrubric.read_all(corpus), output)
    assert_refused(
        "reading options", lexrubric.suggest_all(lexrubric.read_all(corpus, columns=Columns(id="x"))), output
    )
    assert lexrubric.write(lexrubric.suggest_all(corpus, jobs=1, exclude=[]), output, resume=True) == 2


@pytest.mark.parametrize("change", ["edited", "added", "renamed"])
def test_other_inputs_are_refused(corpus, tmp_path, output, change):
    (folder := tmp_path / "acts" / "2031").mkdir(parents=True)
    corpus = corpus.rename(folder / corpus.name)
    os.utime(corpus, (1e9, 1e9))
    with interrupted():
        lexrubric.write(lexrubric.read_all(folder.parent), output)

    if change == "edited":  # to the same size, in a part that is not yet done
        corpus.write_bytes(corpus.read_bytes().replace(b"copy 400", b"copy 401"))
    elif change == "added":
        (folder / "new.txt").write_text("Bees Act", "utf-8")
    else:
        corpus.rename(folder / "other.jsonl")
    assert_refused("inputs", lexrubric.read_all(folder.parent), output)


def test_another_model_in_the_same_folder_is_refused(corpus, tmp_path, output):
    model = shutil.copytree(SHIPPED / "catchphrases", tmp_path / "model")
    with interrupted():
        lexrubric.write(lexrubric.catchphrases_all(corpus, model=model), output)
    stored = lexrubric.load_model(model).stored
    save(replace(stored, arrays={**stored.arrays, "fingerprints": stored.arrays["fingerprints"][1:]}), model)
    assert_refused("model", lexrubric.catchphrases_all(corpus, model=model), output)


def test_a_thesaurus_installed_meanwhile_is_refused(corpus, tmp_path, output, monkeypatch):
    monkeypatch.setenv("LEXRUBRIC_DATA", str(tmp_path / "data"))
    with interrupted():
        lexrubric.write(lexrubric.suggest_all(corpus), output)
    (excerpt := tmp_path / "excerpt.tsv").write_text("<http://eurovoc.europa.eu/1907>\tbee honey\n", "utf-8")
    lexrubric.import_thesaurus(excerpt, lang="en")
    assert_refused("thesaurus", lexrubric.suggest_all(corpus), output)


def test_a_changed_index_is_refused(corpus, cases, output):
    with interrupted():
        lexrubric.write(similar_all(corpus, cases, limit=1), output)
    remove_from_index("state-v-denholm", cases)
    assert_refused("index", similar_all(corpus, cases, limit=1), output)


def test_without_resume_a_run_starts_again(corpus, output, caplog):
    with interrupted():
        lexrubric.write(lexrubric.read_all(corpus), output)
    write_corpus(corpus, records(3))
    with caplog.at_level("INFO", "lexrubric"):
        lexrubric.write(lexrubric.read_all(corpus), output)

    assert "Starting again" in caplog.text
    assert len(output.read_bytes().splitlines()) == 3
    assert not partial(output).exists()


def test_resume_with_no_partial_work_starts_at_the_beginning(corpus, output):
    assert lexrubric.write(lexrubric.read_all(corpus), output, resume=True) == 2
    assert len(output.read_bytes().splitlines()) == 398


def test_a_second_run_leaves_the_first_alone(corpus, output):
    second = []
    with at_line_300(lambda: second.append(run_cli("read", corpus, "-o", output, "--resume"))):
        lexrubric.write(lexrubric.read_all(corpus), output)

    assert second[0].returncode == 2
    assert "Another run is writing" in second[0].stderr
    assert len(output.read_bytes().splitlines()) == 398


@pytest.mark.parametrize(("arguments", "message"), [(["-", "-o", "a.jsonl"], "not from a pipe"), (["a"], "Give -o")])
def test_what_cannot_be_resumed_is_refused(tmp_path, arguments, message):
    done = run_cli("read", *arguments, "--resume", stdin=b"Bees Act", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


def test_a_refused_output_leaves_no_partial_work(tmp_path, output):
    output.write_text("earlier", "utf-8")
    assert run_cli("read", "typo.txt", "-o", output).returncode == 1
    assert list(tmp_path.iterdir()) == [output]


def test_repeated_ids_are_found_however_far_apart(output, monkeypatch, caplog):
    monkeypatch.setattr(ids, "_IN_MEMORY", 10)
    names = [*range(95), 3, 94, 50]
    lexrubric.write((Result(Document("Bees.", id=str(name))) for name in names), output)
    assert sorted(message.partition(":")[0] for message in caplog.messages) == ["3", "50", "94"]


_SHIFTED = """
import sys, lexrubric
from lexrubric.api.loading import model_for
words = sys.stdin.read().split()
documents = [lexrubric.Document(" ".join(words[at : at + 150]), lang="en") for at in range(0, 120, 3)]
rank, phrases = model_for("concepts", None).rank, lambda some: list(lexrubric.catchphrases_all(some))
assert (rank(documents[1:]).scores == rank(documents).scores[1:]).all()
assert phrases(documents[1:]) == phrases(documents)[1:]
"""


def test_no_result_depends_on_where_a_chunk_starts():
    """BLAS rounds a row by its place in the matrix with its AVX2 kernels, so those are chosen where they can run."""
    has_avx2 = "X86_V3" in np.show_config("dicts")["SIMD Extensions"]["found"]
    settings = os.environ | ({"OPENBLAS_CORETYPE": "Haswell"} if has_avx2 else {})
    subprocess.run([sys.executable, "-c", _SHIFTED], input=" ".join(TEXTS).encode(), env=settings, check=True)


def test_a_source_keeps_its_parts_in_the_journal_and_on_a_cluster(corpus):
    document = next(lexrubric.read_all(corpus))
    for back in (from_line(to_line(Result(document))).document, *pickle.loads(pickled([document]))):
        assert (back.source.file, back.source.place) == (str(corpus), "line 1")
