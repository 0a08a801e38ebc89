import json
import os
import subprocess
import sys

import numpy as np
import pytest
from support import run_cli

from lexrubric import models
from lexrubric.errors import ModelError, UsageError


def model(value):
    manifest = {"task": "concepts", "engine": "linear", "languages": ["en"]}
    return models.StoredModel(manifest, {"first": np.full(100, value), "second": np.zeros((0, 2))})


@pytest.fixture
def folder(tmp_path):
    models.save(model(1), tmp_path / "m")
    return tmp_path / "m"


def test_a_new_model_replaces_one_that_is_open(folder):
    opened = models.load(folder)
    models.save(model(2), folder)
    assert (opened.arrays["first"][0], models.load(folder).arrays["first"][0]) == (1, 2)
    assert models.load(folder).name == model(2).name != opened.name


def test_an_interrupted_save_leaves_the_earlier_model_whole(folder, monkeypatch):
    def save_one_array(stream, array, **options):
        monkeypatch.setattr(np, "save", interrupt)
        np.lib.format.write_array(stream, array)

    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(np, "save", save_one_array)
    with pytest.raises(KeyboardInterrupt):
        models.save(model(2), folder)
    assert models.load(folder).arrays["first"][0] == 1


def test_a_folder_of_other_files_is_never_written_to(tmp_path):
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(UsageError, match="holds other files"):
        models.save(model(1), tmp_path)


@pytest.mark.parametrize("harm", [lambda data: data[:-1] + b"\1", lambda data: data[:200], lambda data: b""])
@pytest.mark.parametrize("name", ["*/first.npy", "manifest.json"])
def test_damage_is_noticed(folder, name, harm):
    (file,) = folder.glob(name)
    file.write_bytes(harm(file.read_bytes()[: 100 if name.endswith("json") else None]))
    with pytest.raises(ModelError, match="is damaged"):
        models.load(folder)


def test_a_pickle_is_never_opened(folder):
    np.save(next(folder.glob("*/first.npy")), np.array([{}], object), allow_pickle=True)
    with pytest.raises(ModelError, match="is damaged"):
        models.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"lexrubric_format": 99}, "Upgrade lexrubric"), ({"task": "concepts"}, "is damaged"), (None, "is not a model")],
)
def test_the_command_says_what_is_wrong_in_one_line(folder, change, message):
    manifest = folder / "manifest.json"
    if change:
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    else:
        manifest.unlink()
    done = run_cli("suggest", "-", "--model", folder, stdin=b"Honey shall be labelled.")
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_folder_that_only_looks_like_our_arrays_is_refused(tmp_path):
    (tmp_path / "arrays-2024").mkdir()
    with pytest.raises(UsageError, match="holds other files"):
        models.save(model(1), tmp_path)


def test_saving_again_removes_only_what_the_earlier_manifest_named(folder):
    (earlier,) = folder.glob("arrays-*")
    theirs = [folder / "arrays-2024" / "a.npy", folder / "arrays-0123456789ab" / "a.npy", earlier / "notes.txt"]
    for file in theirs:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    models.save(model(2), folder)
    assert all(file.read_text() == "mine" for file in theirs)
    assert not list(earlier.glob("*.npy"))
    assert not list(folder.glob(".*"))


def test_a_second_training_is_refused_before_its_work_and_harms_nothing(folder):
    with models.saving(folder) as save:
        done = run_cli("train", "concepts", "no-such-corpus.jsonl", "--output", folder)
        save(model(2))
    assert done.returncode == 2
    assert "Another run is writing" in done.stderr
    assert models.load(folder).arrays["first"][0] == 2


def test_a_training_that_fails_leaves_no_folder(tmp_path):
    with pytest.raises(ZeroDivisionError), models.saving(tmp_path / "models" / "new"):
        raise ZeroDivisionError
    assert not list(tmp_path.iterdir())


def test_arrays_of_every_kind_come_back_as_they_were(tmp_path):
    arrays = {
        "scalar": np.array(1.5),
        "flags": np.array([True, False]),
        "columns": np.asfortranarray(np.arange(6, dtype=np.int8).reshape(2, 3)),
        "words": np.array(["miel", "μέλι"]),
        "large": np.arange(100_000),
    }
    models.save(models.StoredModel(model(1).manifest, arrays), tmp_path / "m")
    loaded = models.load(tmp_path / "m").arrays
    assert {name: (one.dtype, one.ravel().tolist()) for name, one in loaded.items()} == {
        name: (one.dtype, one.ravel().tolist()) for name, one in arrays.items()
    }


def test_an_array_of_objects_is_refused(folder):
    np.save(next(folder.rglob("first.npy")), np.array([print] * 100))
    with pytest.raises(ModelError, match="not an array of numbers"):
        models.load(folder)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on open files")
def test_the_shipped_models_open_within_half_the_files_that_macos_allows():
    script = (
        "import resource, lexrubric; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)); "
        "lexrubric.suggest('Honey', lang='en'); lexrubric.catchphrases('Negligence', lang='en')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
