"""`experiment run`: its file, its record and its report."""

import csv
import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner
from support import ROOT

from lexrubric.api.eurovoc_paper import run_experiment
from lexrubric.cli.main import main
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.papers.eurovoc.experiment import read_experiment
from lexrubric.papers.eurovoc.measures import measure
from lexrubric.thesaurus import Concept, Thesaurus

FILE = """\
configurations = ["title-only", "basic", "tfidf-mean-lab"]
seeds = [0, 1]
[training]
max_tokens = 16
epochs = 4
learning_rate = 1e-2
head_learning_rate = 5e-2
[languages.en]
corpus = "acts.jsonl"
encoder = "encoder"
pipeline = "pipeline"
"""


@pytest.fixture(scope="module")
def finished(corpus, encoder, pipeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    shutil.copy(corpus, folder)
    shutil.copytree(encoder, folder / "encoder")
    shutil.copytree(pipeline, folder / "pipeline")
    (folder / "grid.toml").write_text(FILE, encoding="utf-8-sig", newline="\r\n")
    run_experiment(folder / "grid.toml", folder / "run")
    return folder


@pytest.fixture
def moved(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "moved")


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def table(run):
    with (run / "results.csv").open(encoding="utf-8", newline="") as file:
        return {(row["configuration"], row["level"]): row for row in csv.DictReader(file)}


def test_the_report(finished):
    rows = table(run := finished / "run")
    reordered, basic, title = (rows[name, "TC"] for name in ("tfidf-mean-lab", "basic", "title-only"))

    assert len(rows) == 4 * 3
    assert float(reordered["mean"]) > float(basic["mean"]) > float(title["mean"])
    assert float(basic["deviation"]) == pytest.approx(np.std([*map(float, basic["by_seed"].split())], ddof=1), abs=1e-4)
    assert float(reordered["p_beats_basic"]) < 0.5 < float(title["p_beats_basic"])
    assert "the average spans 3 TC, 3 MT, 3 DO labels" in (run / "results.md").read_text(encoding="utf-8")
    assert "| 0.00 | Regulation " in (run / "worst.md").read_text(encoding="utf-8")
    assert (run / "results.png").read_bytes().startswith(b"\x89PNG")
    assert not list(run.rglob("*.checkpoint"))


def test_only_the_missing_cell_is_run_again(finished, moved):
    (lost := moved / "run/en/basic/seed-1.json").unlink()
    kept = {path: path.stat().st_mtime_ns for path in moved.glob("run/en/[bt]*/seed-*.json")}
    done = CliRunner().invoke(main, ["experiment", "run", str(moved / "grid.toml"), "-o", str(moved / "run")])

    assert done.exit_code == 0 and "`title-only`" in done.stdout
    assert lost.read_bytes() == (finished / lost.relative_to(moved)).read_bytes()
    assert len(kept) == 5 and all(path.stat().st_mtime_ns == time for path, time in kept.items())


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("acts.jsonl", "Done 7.", "Done 8.", "its corpus hash"),
        ("encoder/config.json", '"hidden_dropout_prob": 0.1', '"hidden_dropout_prob": 0.2', "its encoder revision"),
        ("grid.toml", "epochs = 4", "epochs = 5", "its epochs"),
        ("run/en/run.json", '"thesaurus": "', '"thesaurus": "Old ', "its thesaurus"),
        ("run/en/run.json", '"split for seed 1": "', '"split for seed 1": "0', "its split for seed 1"),
        ("run/en/run.json", '"format": 1', '"format": 2', "run format 2.*Upgrade lexrubric"),
    ],
)
def test_it_refuses_to_resume_with_anything_else(moved, name, old, new, complaint):
    edit(moved / name, old, new)
    record = (moved / "run/en/run.json").read_bytes()
    with pytest.raises(UsageError, match=complaint):
        run_experiment(moved / "grid.toml", moved / "run")
    assert (moved / "run/en/run.json").read_bytes() == record


def test_a_run_that_failed_before_its_first_cell_can_be_mended(moved):
    edit(moved / "grid.toml", '"title-only", "basic", "tfidf-mean-lab"]\r\nseeds = [0, 1]', '"centroid"]\nseeds = 0')
    edit(moved / "grid.toml", "corpus =", 'vectors = "words.vec"\ncorpus =')
    (moved / "words.vec").write_bytes(b"")
    with pytest.raises(UsageError, match="Cannot read word vectors"):
        run_experiment(moved / "grid.toml", moved / "new")
    (moved / "words.vec").write_bytes(b"milk 1 0\nannex 0 1\n")
    assert run_experiment(moved / "grid.toml", moved / "new")[0]


def test_the_sparse_engine_gains_by_reading_everything(moved):
    edit(moved / "grid.toml", "seeds = [0, 1]", 'seeds = 0\nengine = "sparse"\nwhole_text = true')
    edit(moved / "grid.toml", ', "tfidf-mean-lab"', "")
    run_experiment(moved / "grid.toml", moved / "sparse", jobs=1)
    means = {name: float(row["mean"]) for (name, level), row in table(moved / "sparse").items() if level == "TC"}
    assert means["title-only"] < means["basic"] < means["whole-text"] == 1
    assert json.loads((moved / "sparse/en/run.json").read_bytes())["engine"].startswith("sparse")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("seeds =", "seed =", "seed is no setting"),
        ('"basic"', '"plain"', "Unknown configuration 'plain'"),
        ("epochs = 4", 'epochs = "4"', "training.epochs is '4'"),
        ("max_tokens = 16", "max_tokens = 99999", "Give 16 to 16384"),
        ("acts.jsonl", "absent.jsonl", "is missing"),
        ("[training]", "[training", "not TOML"),
    ],
)
def test_a_faulty_file_is_refused_before_any_work(tmp_path, old, new, complaint):
    (file := tmp_path / "grid.toml").write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(UsageError, match=complaint):
        run_experiment(file, tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_shipped_files_are_valid():
    experiments = {path.stem: read_experiment(path) for path in (ROOT / "experiments").glob("*.toml")}
    paper = experiments["paper"]
    assert (len(paper.languages), len(paper.rows), len(paper.seeds)) == (4, 15, 3)
    assert "small" in experiments


def test_levels_follow_from_concepts_and_the_average_spans_the_gold_labels():
    groups = {"a": ["0401"], "b": ["0402"], "c": ["0401", "7201"], "d": ["9901"]}
    thesaurus = Thesaurus("Test", "1", {id: Concept(id, id, {}, microthesauri=codes) for id, codes in groups.items()})
    documents = [Document("", id="1", labels=("a",)), Document("", id="2", labels=("b", "c"))]
    cell = measure(documents, [{"a", "d"}, {"a"}], thesaurus)

    assert cell["macro_f1"] == pytest.approx({"TC": (2 / 3) / 3, "MT": 1 / 3, "DO": 1 / 2})
    assert cell["worst"][0] == {"id": "2", "title": "", "f1": 0, "missed": ["b", "c"], "wrong": ["a"]}
